// 41 on the phone: its step of the replay, and its phrases.

import { SEATS, games, leader, seatAfter, sideOf } from "../js/table/replay.js";
import { pad } from "./pad.js";
import { sum, value } from "./rules.js";

function sidesHome(totals, rules) {
  const enough = rules.partner_needs === "above_zero" ? 1 : 0;
  const home = SEATS.filter((seat) => totals[seat] >= rules.target && totals[seatAfter(seat, 2)] >= enough);
  return [...new Set(home.map(sideOf))];
}

games.forty_one = {
  bySeat: true,
  pad,

  play({ dealer, columns }, { redeal, bids, made }, { rules }) {
    if (redeal) return { outcome: "redeal" };
    const points = made?.map((ok, seat) => value(bids[seat], columns[seat], rules) * (ok ? 1 : -1));
    return { outcome: made ? "played" : "thrown_in", points, after: { dealer: seatAfter(dealer) } };
  },

  winner({ columns, totals }, rules) {
    const home = sidesHome(columns, rules);
    if (home.length < 2) return home[0];
    const highest = { a: Math.max(columns[0], columns[2]), b: Math.max(columns[1], columns[3]) };
    return leader(rules.both_qualify === "higher_player" ? highest : totals);
  },

  notes: ({ bids, made = [] }) => ({ ...made.map((ok, seat) => [ok ? "made" : "failed", { bid: bids[seat] }]) }),

  summary({ bids = [], made }) {
    if (!made) return [["thrown_in", {}], ...bids.map((bid, player) => ["player_bid", { player, bid }])];
    return bids.map((bid, player) => [made[player] ? "player_made" : "player_failed", { player, bid }]);
  },

  inPlay: ({ bids }) => [...bids.map((bid, player) => ["in_play", { player, bid }]), ["in_all", { sum: sum(bids) }]],

  standing({ columns }, rules) {
    const home = sidesHome(columns, rules);
    if (home.length === 2) return [["level", {}]];
    const waiting = SEATS.filter((seat) => columns[seat] >= rules.target && !home.includes(sideOf(seat)));
    return waiting.map((player) => [rules.partner_needs, { player, partner: seatAfter(player, 2) }]);
  },
};
