// Writing the stream's bare scores into the tables, and fetching the page when they no longer fit.

import { parse, swap } from "../swap.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 15_000;

let scores = null;
let fetching = false;

const laidOut = (root = document) => root.querySelector("[data-layout]");

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function paint() {
  const tables = document.querySelectorAll(".pairing");
  if (tables.length !== scores.tables.length) return;
  for (const [index, [state, winner, ...totals]] of scores.tables.entries()) {
    const table = tables[index];
    Object.assign(table.dataset, { state, winner });
    table.classList.toggle("bid", Boolean(scores.bids?.[index]));
    write(table.querySelector(".state"), scores.bids?.[index] || scores.words[state]);
    for (const [side, total] of table.querySelectorAll(".line > b").entries()) {
      write(total, String(totals[side] ?? "").replace("-", "−"));
    }
  }
}

async function fetchPage() {
  const response = await fetch(location.pathname, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
  // The round was taken back, or the tournament is no longer ours to see: let the server say so.
  if (response.status === 404) return location.reload();
  const fresh = response.ok && laidOut(parse(await response.text()));
  if (!fresh) throw new Error(response.statusText);
  const fragment = document.createDocumentFragment();
  fragment.append(fresh);
  swap(fragment);
}

async function catchUp() {
  if (scores.layout === laidOut().dataset.layout) return paint();
  if (fetching) return;
  fetching = true;
  const asked = scores;
  try {
    await fetchPage();
    fetching = false;
    // Otherwise the page is newer than the scores, and theirs are on the way.
    if (scores !== asked || scores.layout === laidOut().dataset.layout) catchUp();
  } catch {
    fetching = false;
    setTimeout(catchUp, RETRY_MS);
  }
}

document.addEventListener("kaboot:live", ({ detail }) => {
  const sent = detail.getElementById("scores");
  if (!sent) return;
  scores = JSON.parse(sent.textContent);
  catchUp();
});
