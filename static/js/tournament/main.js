// A tournament's public pages. Each part does nothing on a page that has no use for it.

import "./find.js";
import "./rows.js";
import "./scores.js";

// Leave alone what an update has not changed, so that a tap on it is not lost.
const received = new Map();
document.addEventListener("kaboot:live", ({ detail }) => {
  for (const part of [...detail.children]) {
    const html = part.outerHTML;
    if (received.get(part.id) === html) part.remove();
    received.set(part.id, html);
  }
});
