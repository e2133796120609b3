// What rules.py says about bids. The tests hold the two together.

export const TRICKS = 13;
const RISES = [30, 40, 50];
const LEBANESE = { 7: 14, 8: 16, 9: 27, 10: 40, 11: 40, 12: 40, 13: 40 };

export const sum = (numbers) => numbers.reduce((soFar, each) => soFar + each, 0);
const rises = (total, rules) => (rules.rising_minimums ? RISES.filter((rise) => total >= rise).length : 0);

export function value(bid, total, rules) {
  if (rules.values === "lebanese") return LEBANESE[bid] ?? (bid >= 5 && total < 30 ? 2 * bid : bid);
  return rules.values === "double_from_7" && bid >= 7 ? 2 * bid : bid;
}

export const lowestBid = (total, rules) => (rises(total, rules) ? 2 + rises(total, rules) : rules.minimum_bid);
export const lowestSum = (totals, rules) => 11 + rises(Math.max(...totals), rules);

export function fallsShort(bids, totals, rules) {
  const playedAnyway = Math.max(...bids) >= 7 && !rules.rising_minimums;
  return sum(bids) < lowestSum(totals, rules) && !playedAnyway;
}

/** Why no deal could have gone this way, as a phrase, or null. */
export function impossible(bids, made) {
  const tricks = sum(bids.filter((_, seat) => made[seat]));
  if (tricks > TRICKS) return ["too_many", { tricks }];
  return !made.includes(true) && sum(bids) - bids.length < TRICKS ? ["all_fail", {}] : null;
}
