// The server's `replay`, in small, for while hands are waiting to be sent. Its answers are
// provisional, and the tests hold it to the server's.

/** Each game's static/<game>/game.js adds itself here, under its name. docs/games.md lists its parts. */
export const games = {};

export const SEATS = [0, 1, 2, 3];
export const leader = ({ a, b }) => (a === b ? null : a > b ? "a" : "b");
export const seatAfter = (seat, steps = 1) => (seat + steps) % 4;
export const sideOf = (seat) => "ab"[seat % 2];
const bySide = ([a, b, c = 0, d = 0]) => ({ a: a + c, b: b + d });

/** A position's `columns` are its totals by seat or by side, and a step's `points` are in that order. */
export function replay({ game: name, rules }, terms, hands, scored) {
  const game = games[name];
  const limit = Math.min(rules.max_hands ?? Infinity, terms.hand_limit ?? Infinity);
  const zeros = game.bySeat ? [0, 0, 0, 0] : [0, 0];
  let position = { dealer: terms.first_dealer, columns: zeros, totals: bySide(zeros) };
  let result = null;
  let played = 0;
  const lines = hands.map((hand) => {
    const before = { ...position, dealer: hand.dealer ?? position.dealer };
    const step = hand.adjust ? { outcome: "adjusted", points: hand.adjust } : game.play(before, hand, { rules, scored });
    const points = step.points ?? zeros;
    const columns = before.columns.map((total, index) => total + points[index]);
    position = { ...before, ...step.after, columns, totals: bySide(columns) };
    const line = { hand, outcome: step.outcome, points, columns: result?.columns ?? columns, counted: !result };
    if (!(hand.redeal || hand.thrown_in || hand.adjust)) played += 1;
    const winner = step.winner ?? game.winner?.(position, rules);
    const ahead = game.leader?.(position) ?? leader(position.totals);
    if (winner) result ??= { ...position, winner };
    if (played >= limit && (ahead || terms.draw_allowed)) result ??= { ...position, winner: ahead };
    return line;
  });
  const { totals, columns, winner = null } = result ?? position;
  return { lines, totals, columns, winner, finished: Boolean(result), dealer: result ? null : position.dealer, position };
}
