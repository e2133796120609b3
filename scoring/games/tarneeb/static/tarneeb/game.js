// Tarneeb on the phone: its step of the replay, its phrases and its pad.

import { twoTaps } from "../js/table/pad.js";
import { games, leader, seatAfter } from "../js/table/replay.js";

const form = () => document.getElementById("hand");

function read(data) {
  const calls = data.get("calls") ? { calls: data.get("calls") } : {};
  if (data.has("all_passed")) return { ...calls, redeal: true, all_passed: true };
  const bidder = data.get("bidder") ? { bidder: Number(data.get("bidder")) } : {};
  return { ...twoTaps.read(data), ...calls, ...bidder, ...(data.has("doubled") && { doubled: true }) };
}

function show(pick) {
  const [contract, seat] = pick.split("-");
  twoTaps.show(contract);
  for (const bidder of form().querySelectorAll("[name=bidder]")) {
    bidder.defaultChecked = false; // or a reset would bring back the one that the page came with
    if (seat || pick === "") bidder.checked = bidder.value === seat;
    bidder.disabled = pick !== "" && bidder.dataset.side !== pick[0];
    bidder.parentElement.hidden = bidder.disabled;
  }
  if (pick === "") form().querySelector("[data-auction]")?.remove();
}

const withSeat = (contract, seat) => (contract && Number.isInteger(seat) ? `${contract}-${seat}` : contract);

const pad = {
  picked: () => withSeat(twoTaps.picked(), read(new FormData(form())).bidder),
  show,
  read,

  bid(data) {
    const { side, bid, bidder, trump, doubled } = read(data);
    return bid ? JSON.parse(JSON.stringify({ side, bid, bidder, trump, doubled })) : null;
  },

  showBid({ side, bid, bidder, trump = "", doubled }) {
    show(withSeat(`${side}${bid}`, bidder));
    form().elements.trump.value = trump;
    if (form().elements.doubled) form().elements.doubled.checked = Boolean(doubled);
  },

  /** What the server wrote on the button for this hand, undoubled. */
  scored({ side, bid, tricks }) {
    const button = form().querySelector(`[data-step="${side}${bid}"] [name=tricks][value="${tricks}"]`);
    return { outcome: button.classList[0], points: button.dataset.points.split(" ").map(Number) };
  },
};

games.tarneeb = {
  pad,

  play({ dealer }, hand, { rules, scored }) {
    if (hand.redeal) {
      const movesOn = hand.all_passed && rules.all_pass === "redeal_next_dealer";
      return { outcome: "redeal", after: { dealer: seatAfter(dealer, movesOn ? 1 : 0) } };
    }
    const { outcome, points } = scored(hand);
    return { outcome, points: points.map((each) => each * (hand.doubled ? 2 : 1)), after: { dealer: seatAfter(dealer) } };
  },

  winner({ columns, totals }, rules) {
    const sunk = rules.lose_at !== null && Math.min(...columns) <= rules.lose_at;
    return sunk || Math.max(...columns) >= rules.target ? leader(totals) : null;
  },

  inPlay({ side, bid, doubled, trump }) {
    const suit = { spades: "♠", hearts: "♥", diamonds: "♦", clubs: "♣" }[trump];
    const details = [doubled && ["doubled"], trump && [suit ? "trump" : "no_trump", { suit }]];
    return [["in_play", { side, bid }], ...details.filter(Boolean), [`down_${14 - bid}`]];
  },

  notes: ({ side, bid, tricks, doubled }) => ({ ["ab".indexOf(side)]: [doubled ? "bid_doubled" : "bid", { bid, tricks }] }),
  summary: ({ side, bid, tricks, doubled }) => [[doubled ? "hand_doubled" : "hand", { side, bid, tricks }]],
};
