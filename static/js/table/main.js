// A match's page. A watcher's only follows the server; a scorer's also runs ahead of it.

import { swap } from "../swap.js";
import { announce } from "./cheer.js";
import { stayWhileOffline } from "./leaving.js";
import { keepScore } from "./scorer.js";
import { moveOn, server } from "./server.js";

function watch() {
  server.show();
  announce(server.state);
  moveOn();
}

const redraw = document.getElementById("pad") ? keepScore() : watch;
stayWhileOffline();

document.addEventListener("kaboot:live", (event) => {
  event.preventDefault();
  server.take(event.detail);
  for (const part of event.detail.querySelectorAll("#board, #sheet")) part.remove();
  // The rest goes in first, so that its buttons too are fitted to the hands that are waiting.
  swap(event.detail);
  redraw();
});
redraw();
