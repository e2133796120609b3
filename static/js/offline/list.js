// The offline page's list of the matches that will open without a network.

import { keptSheets } from "./kept.js";

for (const { page, sides } of keptSheets()) {
  if (!(await window.caches?.match(page, { ignoreVary: true }))) continue;
  const card = document.getElementById("kept-match").content.cloneNode(true);
  card.querySelector("a").href = page;
  for (const [side, name] of card.querySelectorAll("bdi").entries()) name.append(sides[side]);
  document.getElementById("kept").append(card);
  document.getElementById("kept").hidden = false;
}
