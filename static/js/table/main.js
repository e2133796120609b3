// A match's page. A watcher's only follows the server; a scorer's also runs ahead of it.

import { announce } from "./cheer.js";
import { keepScore } from "./scorer.js";
import { moveOn, server } from "./server.js";

function watch() {
  server.show();
  announce(server.state);
  moveOn();
}

const redraw = document.getElementById("pad") ? keepScore() : watch;

document.addEventListener("kaboot:live", (event) => {
  // Anything else in the update is left for the usual swap.
  server.take(event.detail);
  for (const part of event.detail.querySelectorAll("#board, #sheet")) part.remove();
  redraw();
});
redraw();
