// Scripts have no types, so a member is judged by its name: it is lacking if it is new on something
// that iOS 15 has, and nothing older bears that name. It may be tried behind `?.`.

import { parse } from "acorn";
import { fullAncestor, simple } from "acorn-walk";
import { lacksSelector } from "./styles.js";
import { data, lacks } from "./support.js";

const ALLOWED = [
  ...["showModal", "submitter"], // static/js/ios15.js supplies them
  ...["isComposing", "fullscreenElement"], // undefined is the right answer
  "take", // a method of ours
];

const owners = { ...data.api, ...data.javascript.builtins };
const [older, newer] = [new Set(), new Set()];
for (const [title, owner] of Object.entries(owners)) {
  const reachable = title.startsWith("HTML") || !(lacks(owner) || title.startsWith("SVG"));
  for (const [name, feature] of Object.entries(owner)) {
    const status = feature.__compat?.status;
    if (!lacks(feature, { fully: true })) older.add(name);
    else if (reachable && status.standard_track && !status.experimental) newer.add(name);
  }
}

function lacksMember(name, object = "") {
  const owner = owners[object] ?? owners[object.replace(/^./, (first) => first.toUpperCase())];
  const known = /^([A-Z]|(navigator|document|window|crypto)$)/.test(object) && (owner?.[`${name}_static`] ?? owner?.[name]);
  return !ALLOWED.includes(name) && (known ? lacks(known) : newer.has(name) && !older.has(name));
}

function lackedIn(node, parent, declared) {
  if (node.type === "StaticBlock") return "a static block";
  if (/\(\?<[=!]/.test(node.regex?.pattern)) return "a lookbehind";
  if (parent?.optional && [parent.object, parent.callee].includes(node)) return null;
  if (node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier") {
    return lacksMember(node.property.name, node.object.name) && `.${node.property.name}`;
  }
  if (node.type === "Identifier") return !declared.has(node.name) && lacks(owners[node.name] ?? data.api.Window[node.name]) && node.name;
  const text = node.type === "TemplateElement" ? node.value.raw : node.value;
  return typeof text === "string" && text.match(/:[a-z-]+/g)?.find((pseudo) => lacksSelector(pseudo.slice(1)));
}

export function checkScript(source) {
  const faults = [];
  const declared = new Set();
  // Later syntax is a parse error.
  const program = parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true });
  simple(program, {
    VariablePattern: ({ name }) => declared.add(name),
    ImportSpecifier: ({ local }) => declared.add(local.name),
  });
  fullAncestor(program, (node, _, ancestors) => {
    const name = lackedIn(node, ancestors.at(-2), declared);
    if (name) faults.push({ line: node.loc.start.line, name });
  });
  return faults;
}
