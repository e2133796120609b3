// Arba'a Turub on the phone: its step of the replay, its phrases and its pad.

import { twoTaps } from "../js/table/pad.js";
import { games, leader, seatAfter, sideOf } from "../js/table/replay.js";

const TRICKS = 36;
const NONE = { a: 0, b: 0 };

function play({ dealer, run = null, tricks: soFar = NONE }, hand, { rules }) {
  if (hand.redeal) return { outcome: "redeal" };
  const a = hand.side === "a" ? hand.tricks : TRICKS - hand.tricks;
  const taken = { a, b: TRICKS - a };
  const tricks = { a: soFar.a + taken.a, b: soFar.b + taken.b };
  const side = leader(taken);
  if (!side) return { outcome: "tied", after: { tricks, run: rules.tie_breaks_run ? null : run } };
  const won = { outcome: "won", points: side === "a" ? [1, 0] : [0, 1] };
  const latest = { side, tricks: taken[side] };
  if (run?.side !== side) {
    return { ...won, after: { tricks, run: latest, dealer: seatAfter(dealer, side === sideOf(dealer) ? 1 : 2) } };
  }
  if (latest.tricks > run.tricks) return { ...won, after: { tricks }, winner: side };
  return { ...won, outcome: "draw", after: { tricks, run: { latest, highest: run, reset: null }[rules.after_lower_win] } };
}

games.arbaa_turub = {
  pad: twoTaps,
  play,
  leader: ({ totals, tricks = NONE }) => leader(totals) ?? leader(tricks),

  notes({ side, tricks }, outcome) {
    return outcome === "tied" ? {} : { ["ab".indexOf(side)]: [outcome === "draw" ? "took_no_more" : "took", { tricks }] };
  },

  summary: ({ side, tricks }) => [["hand", { side, tricks }]],

  standing({ run }) {
    if (!run) return [];
    return [run.tricks === TRICKS ? ["unbeatable", { tricks: TRICKS }] : ["needs", { side: run.side, tricks: run.tricks + 1 }]];
  },
};
