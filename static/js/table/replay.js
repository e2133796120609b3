// The server's `replay`, in small, for while hands are waiting to be sent. Its answers are
// provisional, and the tests hold it to the server's. Points come from the server's own table.

const other = (side) => (side === "a" ? "b" : "a");
const leader = ({ a, b }) => (a === b ? null : a > b ? "a" : "b");
const plus = (one, more) => ({ a: one.a + more.a, b: one.b + more.b });
const seatAfter = (seat, steps = 1) => (seat + steps) % 4;
const NOTHING = { a: 0, b: 0 };

function tarneeb(position, hand, { rules, scored }) {
  if (hand.redeal) {
    const movesOn = hand.all_passed && rules.all_pass === "redeal_next_dealer";
    return { outcome: "redeal", points: NOTHING, dealer: seatAfter(position.dealer, movesOn ? 1 : 0) };
  }
  const { outcome, points } = scored(hand);
  const totals = plus(position.totals, points);
  const sunk = ["a", "b"].find((side) => rules.lose_at !== null && totals[side] <= rules.lose_at);
  const winner = Math.max(totals.a, totals.b) >= rules.target ? leader(totals) : sunk && other(sunk);
  return { outcome, points, dealer: seatAfter(position.dealer), winner };
}

function arbaaTurub({ dealer, run }, hand, { rules }) {
  if (hand.redeal) return { outcome: "redeal", points: NOTHING, dealer, run };
  const tricks = { [hand.side]: hand.tricks, [other(hand.side)]: 36 - hand.tricks };
  const side = leader(tricks);
  if (!side) return { outcome: "tied", points: NOTHING, tricks, dealer, run: rules.tie_breaks_run ? null : run };
  const won = { outcome: "won", points: { ...NOTHING, [side]: 1 }, tricks, dealer, run };
  const latest = { side, tricks: tricks[side] };
  if (run?.side !== side) return { ...won, run: latest, dealer: seatAfter(dealer, side === "ab"[dealer % 2] ? 1 : 2) };
  if (latest.tricks > run.tricks) return { ...won, winner: side };
  return { ...won, outcome: "draw", run: { latest, highest: run, reset: null }[rules.after_lower_win] };
}

const GAMES = { tarneeb, arbaa_turub: arbaaTurub };

/** `scored(hand)` gives a Tarneeb hand's `outcome` and `points`. */
export function replay({ game, rules }, terms, hands, scored) {
  const limit = Math.min(rules.max_hands ?? Infinity, terms.hand_limit ?? Infinity);
  let position = { dealer: terms.first_dealer, totals: NOTHING, tricks: NOTHING, run: null };
  let result = null;
  let played = 0;
  const lines = hands.map((hand) => {
    const step = GAMES[game]({ ...position, dealer: hand.dealer ?? position.dealer }, hand, { rules, scored });
    const totals = plus(position.totals, step.points);
    position = { dealer: step.dealer, totals, tricks: plus(position.tricks, step.tricks ?? NOTHING), run: step.run ?? null };
    const line = { hand, outcome: step.outcome, points: step.points, totals: result?.totals ?? totals, counted: !result };
    if (!hand.redeal) played += 1;
    const ahead = leader(totals) ?? leader(position.tricks);
    if (step.winner) result ??= { totals, winner: step.winner };
    if (played >= limit && (ahead || terms.draw_allowed)) result ??= { totals, winner: ahead };
    return line;
  });
  if (result) return { lines, ...result, finished: true, dealer: null, run: null };
  return { lines, totals: position.totals, winner: null, finished: false, dealer: position.dealer, run: position.run };
}
