// The dialog that asks the scorer about a hand or an undo that the server has refused.

import { legend, note, say } from "./paint.js";
import { server, stateIn } from "./server.js";

const ASK_AGAIN_MS = 15_000;

/** For a refusal that comes with a reason and no choices of its own. */
function plainChoices(item, reason) {
  const { words } = legend();
  const choices = document.getElementById("refused").content.cloneNode(true);
  choices.querySelector("[data-reason]").textContent = reason;
  choices.querySelector("[data-hand]").append(item.kind === "undo" ? say(words.undo, item) : note(item.hand, server.state.setup));
  return choices;
}

export class Question {
  #dialog = document.getElementById("question");
  #outbox;
  #asked = null;
  #timer;

  /** `chosen()` is called once the scorer has settled it. */
  constructor(outbox, chosen) {
    this.#outbox = outbox;
    this.#dialog.addEventListener("click", (event) => {
      const choice = event.target.closest("[data-choice]")?.dataset.choice;
      if (!choice) return;
      event.preventDefault();
      this.#settle(choice);
      chosen();
    });
    // Closed without an answer: the hand still waits, and the question comes back.
    this.#dialog.addEventListener("close", () => {
      if (this.#asked && !this.#dialog.open) this.#timer = setTimeout(() => this.#settle("retry"), ASK_AGAIN_MS);
    });
  }

  ask(item, fragment) {
    // The choice is about the sheet in this answer, which the stream may already have overtaken.
    this.#asked = { id: item.id, about: fragment.querySelector("#state") ? stateIn(fragment) : server.state };
    this.#dialog.replaceChildren(fragment.querySelector("#choices") ?? plainChoices(item, fragment.textContent));
    this.#dialog.showModal();
  }

  /** The question lapses when the match changes under it, or another tab answers it. */
  retryIfStale() {
    if (!this.#asked) return;
    const { id, about } = this.#asked;
    if (about.revision < server.state.revision || id !== this.#outbox.items[0]?.id) this.#settle("retry");
  }

  #settle(choice) {
    const { about } = this.#asked;
    this.#asked = null;
    clearTimeout(this.#timer);
    this.#dialog.close();
    this.#outbox.settle(choice, about);
  }
}
