// Narrowing a list to a table's number or to a name.

import { searchKey } from "../search.js";

export const findBox = () => document.getElementById("find");

/** Hides the lines that do not match, and returns the rest. */
export function narrow() {
  const wanted = searchKey(findBox()?.value ?? "");
  const lines = [...document.querySelectorAll("#desk :is(.desk-table, .entry)")];
  const numbered = lines.filter((line) => line.dataset.table === wanted);
  const named = (line) => [...line.querySelectorAll("[data-name]")].some((name) => searchKey(name.textContent).includes(wanted));
  const found = new Set(numbered.length ? numbered : wanted ? lines.filter(named) : lines);
  // A score that was refused stays in sight, whatever is being looked for.
  for (const line of lines) line.hidden = !(found.has(line) || line.querySelector(".trouble"));
  const none = document.getElementById("none-found");
  if (none) none.hidden = found.size > 0 || !wanted;
  return [...found];
}

export function findAgain() {
  findBox().value = "";
  narrow();
  findBox().focus();
}

document.addEventListener("input", ({ target }) => target === findBox() && narrow());
document.addEventListener("kaboot:swapped", narrow);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!findBox()) return;
  if (key === "/" && target.matches(".score input")) {
    event.preventDefault();
    findAgain();
  } else if (target === findBox() && (key === "Enter" || key === "ArrowDown")) {
    event.preventDefault();
    const found = narrow();
    const line = found.find((each) => !each.matches(".state-confirmed")) ?? found[0];
    const first = line?.querySelector("[name=a], [data-first]") ?? line?.querySelector("a");
    first?.focus();
  }
});
