// Opening a row of the standings. Its workings are fetched then, and again after each update.

import { parse } from "../swap.js";

const LINKS = ".ladder th > a";
const opened = new Map();

async function load(link) {
  const response = await fetch(`${link.href}workings/`);
  if (!response.ok) throw new Error(response.statusText);
  const workings = parse(await response.text());
  opened.get(link.id)?.cells[0].replaceChildren(workings);
}

function place(link) {
  const row = opened.get(link.id);
  const above = link.closest("tr");
  link.setAttribute("aria-expanded", Boolean(row));
  if (!row) return;
  row.cells[0].colSpan = above.cells.length;
  above.after(row);
}

function toggle(link) {
  if (opened.has(link.id)) {
    opened.get(link.id).remove();
    opened.delete(link.id);
  } else {
    const row = Object.assign(document.createElement("tr"), { className: "opened" });
    row.insertCell();
    opened.set(link.id, row);
    load(link).catch(() => location.assign(link.href));
  }
  place(link);
}

function restore() {
  for (const link of document.querySelectorAll(`${LINKS}:not([aria-expanded])`)) {
    place(link);
    // If this fails, the workings that are showing stay until the next update.
    if (opened.has(link.id)) load(link).catch(() => {});
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(LINKS);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  toggle(link);
});
document.addEventListener("kaboot:swapped", restore);
restore();
