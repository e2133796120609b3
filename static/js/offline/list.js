// The offline page's list of the matches that will open without a network.

import { parse } from "../swap.js";
import { Outbox } from "../table/outbox.js";
import { number } from "../table/paint.js";
import { keptSheets } from "./kept.js";

function cardFor({ page, html }) {
  const card = document.getElementById("kept-match").content.cloneNode(true);
  const sheet = parse(html);
  const { items, totals } = new Outbox(page, {});
  card.querySelector("a").href = page;
  for (const side of ["a", "b"]) {
    const [line, column] = [card, sheet].map((root) => root.querySelector(`.side-${side}`));
    const texts = (selector) => [...column.querySelectorAll(selector)].map((part) => part.textContent);
    const sum = texts(".total").reduce((soFar, total) => soFar + Number(total.replace("−", "-")), 0);
    line.querySelector("bdi").append(texts("h2").join(" · "));
    line.querySelector("b").append(number(totals?.[side] ?? sum));
  }
  const badge = card.querySelector(".badge");
  badge.hidden = items.length === 0;
  badge.textContent = badge.dataset.words.replace("%(count)s", items.length);
  return card;
}

for (const sheet of keptSheets()) {
  if (!(await window.caches?.match(sheet.page, { ignoreVary: true }))) continue;
  document.getElementById("kept").append(cardFor(sheet));
  document.getElementById("kept").hidden = false;
}
