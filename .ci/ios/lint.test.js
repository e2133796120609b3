import assert from "node:assert/strict";
import { test } from "node:test";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";

// Each case is some source, and what the linter must name in it.
const STYLES = [
  ["@media (scripting: enabled) { a { color: red } }", "@media (scripting)"],
  ["@media (width < 32rem) { a { color: red } }", "a range in @media"],
  ["a { height: calc(100dvh - 1px) }", "height: dvh"],
  ["a { height: 100vh; height: 100dvh }"],
  ["a { height: 100dvh; height: 100vh }", "height: dvh"],
  ["a { height: 100vh; height: calc(100dvh - var(--top)) }", "height: dvh"],
  ["a { --row: 10cqh }", "--row: cqh"],
  ["a { overflow: clip }", "overflow: clip"],
  ["a { overflow-x: clip }", "overflow-x: clip"],
  ["a { overflow: hidden; overflow: clip visible }"],
  ["a { user-select: none }", "user-select"],
  ["a { -webkit-user-select: none; user-select: none }"],
  ["a { color: color-mix(in srgb, red, blue) }", "color: color-mix"],
  ["a:not(:has(b)) { color: red }", ":has"],
  ["@supports selector(:has(*)) { a:has(b) { color: red } }"],
  ["a:focus-visible { color: red }"],
  ["a:hover, a:focus-visible { color: red }", "one selector of this list, so drops them all"],
  ["a { & b { color: red } }", "nested or unreadable CSS"],
  ["@layer base { a { color: red } }", "@layer"],
];

const SCRIPTS = [
  ["form.requestSubmit(button)", ".requestSubmit"],
  ["hands.at(-1)", ".at"],
  ["hands?.at(-1)", ".at"],
  ["hands.findLast(Boolean)", ".findLast"],
  ["hands.toSorted()", ".toSorted"],
  ["Object.hasOwn(hand, 'bid')", ".hasOwn"],
  ["AbortSignal.timeout(10)", ".timeout"],
  ["structuredClone(hand)", "structuredClone"],
  ["new BroadcastChannel('table')", "BroadcastChannel"],
  ["navigator.wakeLock.request()", ".wakeLock"],
  ["navigator.wakeLock?.request()"],
  ["document.querySelector('form:has(input)')", ":has"],
  ["/(?<=a)b/.test(name)", "a lookbehind"],
  ["hands.map(({ side }) => side.replaceAll('a', hand.side))"],
];

for (const [check, cases] of [[checkStyles, STYLES], [checkScript, SCRIPTS]]) {
  for (const [source, ...expected] of cases) {
    test(source, () => assert.deepEqual(check(source).map(({ name }) => name), expected));
  }
}
