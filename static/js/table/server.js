// The match as the server last told it. Answers and stream events can overtake each other.

import { swap } from "../swap.js";

export const stateIn = (root) => JSON.parse(root.querySelector("#state").textContent);

export const server = {
  state: stateIn(document),
  parts: ["board", "sheet"].map((id) => document.getElementById(id).cloneNode(true)),

  /** A copy from this phone's storage gives way to anything that the server itself then says. */
  take(fragment, { copy = false } = {}) {
    if (!fragment.querySelector("#state")) return;
    const state = stateIn(fragment);
    const older = copy ? state.revision <= this.state.revision : state.revision < this.state.revision && !this.copy;
    if (older) return;
    Object.assign(this, { state, copy, parts: [...fragment.querySelectorAll("#board, #sheet")] });
  },

  show() {
    const fragment = document.createDocumentFragment();
    fragment.append(...this.parts.map((part) => part.cloneNode(true)));
    swap(fragment);
  },
};

const rematchOnOpening = server.state.rematch;

/** Follow the table to its next match, or the match out of existence. */
export function moveOn() {
  if (server.state.deleted) location.reload();
  else if (server.state.rematch !== rematchOnOpening) document.querySelector(".next-match")?.click();
}
