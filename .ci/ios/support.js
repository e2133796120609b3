// What Safari on the oldest supported iPhone has, according to MDN's compatibility data.

import { createRequire } from "node:module";

export const FLOOR = 15;
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const version = (text) => (text ? Number.parseFloat(text.replace("≤", "")) : Infinity);

/** A feature that the data does not list is a name of ours, and is not lacking. */
export function lacks(feature, { prefix, fully = false } = {}) {
  if (!feature?.__compat) return false;
  return ![feature.__compat.support.safari_ios].flat().some(
    (entry) =>
      version(entry.version_added) <= FLOOR &&
      version(entry.version_removed) > FLOOR &&
      entry.prefix === prefix &&
      !(entry.flags || entry.alternative_name || (fully && entry.partial_implementation)),
  );
}
