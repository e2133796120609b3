// CSS that iOS 15 lacks may stand inside @supports, or beside a declaration that does its job there.

import { find, parse, property, walk } from "css-tree";
import { data, lacks } from "./support.js";

// Without these a page looks a little plainer, and works the same.
const POLISH = new Set([
  ...["accent-color", "cursor", "font-variant-emoji", "resize", "scrollbar-width", "text-wrap", "overscroll-behavior"],
  ...["@page", "page", "size", "break-after", "print-color-adjust", "forced-color-adjust"],
  "overflow-wrap", // every element inherits break-word from the body
  ...["@container", "container-type"], // the narrow layout is the default
  ...[":focus-visible", ":backdrop", ":dir", ":-moz-progress-bar"],
]);
// A grid knows these, and a flex box only aligns its items differently.
const ALIGNMENTS = new Set(["start", "end"]);

const { properties, selectors, types, "at-rules": atRules } = data.css;
const UNITS = [
  [/^[dsl]v(h|w|i|b|min|max)$/, types.length.viewport_percentage_units_dynamic],
  [/^cq/, types.length.container_query_length_units],
];

function inValue(node, owner) {
  if (node.type === "Identifier") return !ALIGNMENTS.has(node.name) && properties[owner]?.[node.name];
  if (node.type === "Function") return types[node.name] ?? types.color[node.name] ?? types.gradient[node.name];
  if (node.type === "Dimension") return UNITS.find(([units]) => units.test(node.unit))?.[1] ?? types.length[node.unit];
}

function lackedIn(declaration) {
  const { basename, vendor } = property(declaration.property);
  if (lacks(properties[basename], { prefix: vendor || undefined })) return declaration.property;
  const part = !vendor && find(declaration.value, (node) => lacks(inValue(node, basename)));
  return part && `${declaration.property}: ${part.name ?? part.unit}`;
}

/** Safari keeps the earlier declaration when it cannot read the later one, unless that has a var(). */
function hasFallback(declaration, block) {
  const all = block.children.toArray().filter((node) => node.type === "Declaration");
  const late = find(declaration.value, (node) => node.name === "var");
  const earlier = late ? [] : all.slice(0, all.indexOf(declaration));
  const twins = [
    ...earlier.filter((other) => other.property === declaration.property),
    ...all.filter((other) => other.property === `-webkit-${declaration.property}`),
  ];
  return twins.some((twin) => !lackedIn(twin));
}

export const lacksSelector = (name) => lacks(selectors[name]);

function dropsOthers({ children = [] }) {
  const lacking = [...children].map((selector) => find(selector, (part) => POLISH.has(`:${part.name}`)));
  return lacking.some(Boolean) && !lacking.every(Boolean);
}

export function checkStyles(source) {
  const faults = [];
  const report = (node, name) => POLISH.has(name) || faults.push({ line: node.loc.start.line, name });
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Atrule" && lacks(atRules[node.name])) report(node, `@${node.name}`);
    if (node.type === "Feature" && lacks(atRules.media[node.name])) report(node, `@media (${node.name})`);
    if (node.type === "FeatureRange" && this.atrule.name === "media") report(node, "a range in @media");
    if (node.type === "Raw" || (node.type === "Rule" && this.rule)) report(node, "nested or unreadable CSS");
    if (node.type.startsWith("Pseudo") && lacksSelector(node.name)) report(node, `:${node.name}`);
    if (node.type === "Rule" && dropsOthers(node.prelude)) report(node, "one selector of this list, so drops them all");
    if (node.type === "Declaration") {
      const name = !POLISH.has(node.property) && lackedIn(node);
      if (name && !hasFallback(node, this.block)) report(node, name);
      return walk.skip;
    }
  });
  return faults;
}
