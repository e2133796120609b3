// 41's pad, redrawn at each tap as pad.py would draw it.

import { say } from "../js/table/paint.js";
import { SEATS, replay, seatAfter, sideOf } from "../js/table/replay.js";
import { server } from "../js/table/server.js";
import { fallsShort, impossible, lowestBid, lowestSum, sum, value } from "./rules.js";

const form = () => document.getElementById("hand");
const find = (selector) => form().querySelector(selector);
const asPick = (bids) => (bids.some(Boolean) ? bids.map((bid) => bid || "").join() : "");
const bidsOf = (pick) => SEATS.map((seat) => Number(pick.split(",")[seat] ?? 0));
const madeIn = (data) => SEATS.map((seat) => !data.getAll("failed").includes(String(seat)));
const picked = () => form().elements.bids.value;

/** The hands before the one in the making. */
let before = null;

function drawPlayers({ order, speaker, stage, bids, made, totals }, { seats, rules }) {
  for (const [index, label] of form().querySelectorAll(".speakers label").entries()) {
    const seat = order[index];
    const worth = value(bids[seat], totals[seat], rules);
    label.className = `side-${sideOf(seat)}${seat === speaker ? " speaking" : ""}`;
    Object.assign(label.control, { value: seat, disabled: stage !== "playing", checked: !made[seat] });
    label.querySelector("bdi").textContent = seats[seat];
    label.querySelector("b").textContent = bids[seat] || "·";
    label.querySelector(".if-made").textContent = `+${worth}`;
    label.querySelector(".if-failed").textContent = `−${worth}`;
  }
}

function drawKeys({ order, speaker, stage, bids, totals }, { rules }) {
  const pickWith = (seat, bid) => asPick(bids.map((each, place) => (place === seat ? bid : each)));
  for (const key of form().querySelectorAll("[data-bid]")) {
    const bid = Number(key.dataset.bid);
    key.disabled = stage !== "bidding" || bid < lowestBid(totals[speaker], rules);
    key.value = pickWith(speaker, bid);
    key.toggleAttribute("data-repeats", bids.filter(Boolean).length < 3); // two players may bid the same
  }
  find(".cancel").value = pickWith(order.filter((seat) => bids[seat]).pop(), 0);
  find("[name=thrown_in]").disabled = stage !== "short";
  find("[name=played]").disabled = stage !== "playing";
}

function draw() {
  const { setup, terms, hands } = server.state;
  const { dealer, columns: totals } = replay(setup, terms, before ?? hands).position;
  const data = new FormData(form());
  const bids = bidsOf(picked());
  const order = [1, 2, 3, 4].map((steps) => seatAfter(Number(data.get("dealer") || dealer), steps));
  const speaker = order.find((seat) => !bids[seat]);
  const short = fallsShort(bids, totals, setup.rules);
  const stage = speaker !== undefined ? "bidding" : short ? "short" : "playing";
  const made = stage === "playing" ? madeIn(data) : SEATS.map(() => true);
  drawPlayers({ order, speaker, stage, bids, made, totals }, setup);
  drawKeys({ order, speaker, stage, bids, totals }, setup);

  const words = JSON.parse(find("#pad-words").textContent);
  const fault = stage === "playing" && impossible(bids, made);
  const gaps = { player: setup.seats[speaker], sum: sum(bids), least: lowestSum(totals, setup.rules) };
  find(".four-bids").dataset.stage = stage;
  find("[data-question]").replaceChildren(...say(words[stage], gaps).childNodes);
  find("[data-sum]").textContent = say(words[short ? "sum" : "enough"], gaps).textContent;
  find("[name=played]").textContent = made.includes(false) || fault ? words.save : words.all_made;
  find("[name=played]").toggleAttribute("data-impossible", Boolean(fault));
  find(".impossible").textContent = fault ? say(words[fault[0]], fault[1]).textContent : "";
  if (!fault) find(".impossible").hidden = true;
}

function show(pick) {
  form().elements.bids.value = pick;
  draw();
}

export const pad = {
  picked,
  show,
  showBid: ({ bids }) => show(asPick(bids)),
  bid: () => (find(".four-bids").dataset.stage === "playing" ? { bids: bidsOf(picked()) } : null),

  read(data) {
    const bids = bidsOf(picked());
    return data.has("thrown_in") ? { bids, thrown_in: true } : { bids, made: madeIn(data) };
  },

  /** Once bidding has begun, another phone entering this same hand must not move it on. */
  follow(hands) {
    const begunAfter = picked() && before ? before.length : hands.length;
    before = hands.slice(0, begunAfter);
    draw();
  },
};

document.addEventListener("change", ({ target }) => target.form?.id === "hand" && draw());

// An impossible hand stays on the pad, with the reason, and never reaches the outbox.
document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-impossible]")) return;
  event.preventDefault();
  find(".impossible").hidden = false;
});
