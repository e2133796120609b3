// The offline page's list of the matches that will open without a network.

import { keptSheets } from "./kept.js";

for (const { page, sides } of keptSheets()) {
  if (!(await window.caches?.match(page, { ignoreVary: true }))) continue;
  const card = document.getElementById("kept-match").content.cloneNode(true);
  card.querySelector("a").href = page;
  card.querySelectorAll("bdi").forEach((name, side) => name.append(sides[side]));
  document.getElementById("kept").append(card);
  document.getElementById("kept").hidden = false;
}
