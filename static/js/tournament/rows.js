// Opening a row of the standings. Its workings are fetched then, and again after each update.

const LINKS = ".ladder th > a";
const opened = new Map();

function load(link) {
  const cell = opened.get(link.id).cells[0];
  return htmx.ajax("GET", `${link.href}workings/`, { source: cell, target: cell });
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
    const row = Object.assign(document.createElement("tr"), { className: "opened", id: `workings-${link.id}` });
    row.insertCell();
    opened.set(link.id, row);
  }
  place(link);
  if (opened.has(link.id)) load(link).catch(() => location.assign(link.href));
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
