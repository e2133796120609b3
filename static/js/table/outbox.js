// Hands and undos on their way to the server. They are stored first and sent in order, and each
// has an id, so sending one again after a lost answer changes nothing.

import { boxKey } from "../offline/kept.js";
import { csrfToken } from "../sending.js";
import { parse } from "../swap.js";

const TIMEOUT_MS = 10_000;
const RETRY_MS = 2000;
const LONGEST_WAIT_S = 365 * 24 * 3600; // the phone's clock may have been set since the tap

// crypto.randomUUID is missing over plain HTTP.
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");

export class Outbox {
  #key;
  #memory = { base: null, items: [] };
  #unstored = false;
  #sending = false;
  #timer;

  /** `answered(fragment)` takes the server's sheet; `refused(item, fragment)` asks the scorer. */
  constructor(page, { answered, refused }) {
    this.#key = boxKey(page);
    Object.assign(this, { answered, refused, paused: false });
  }

  /** Read afresh each time, since another tab may be sending the same hands. */
  #read() {
    try {
      if (!this.#unstored) this.#memory = JSON.parse(localStorage.getItem(this.#key)) ?? { base: null, items: [] };
    } catch {
      this.#unstored = true;
    }
    return this.#memory;
  }

  #change(edit) {
    const box = this.#read();
    edit(box);
    try {
      if (box.items.length) localStorage.setItem(this.#key, JSON.stringify(box));
      else localStorage.removeItem(this.#key);
    } catch {
      this.#unstored = true; // storage is full or forbidden: this tab still holds them
    }
  }

  get items() {
    return this.#read().items;
  }

  /** The hands as this phone believes them to be, or null when nothing is waiting. */
  get hands() {
    const { base, items } = this.#read();
    return items.length ? items.reduce((hands, item) => applied(hands, item, true), base) : null;
  }

  /** What those hands add up to, noted for pages that cannot replay them. */
  get totals() {
    return this.#read().totals;
  }

  set totals(totals) {
    this.#change((box) => Object.assign(box, { totals }));
  }

  /** `item` is `{kind, url, number, hand}`; `hands` are the server's as last seen. */
  add(item, hands) {
    this.#change((box) => {
      if (!box.items.length) box.base = hands;
      const last = box.items[box.items.length - 1];
      const undone = item.kind === "undo" && last?.kind === "add" && last.number === item.number && box.items.pop();
      // A hand that was sent once may have arrived, which only the server can tell.
      const takesBack = undone ? { takesBack: undone.id } : {};
      if (!undone || undone.tried) box.items.push({ ...item, ...takesBack, id: newId(), at: Date.now() });
    });
    this.send();
  }

  /**
   * Settle the first item after a refusal: `drop` it, `retry` it, let it overrule their hand (`mine`),
   * call it the `same` hand or a `new` one, put it after theirs (`both`), or `reopen` the match for it.
   */
  settle(choice, { hands, revision }) {
    this.#change((box) => {
      const [first] = box.items;
      if (!first) return;
      if (choice === "both" || choice === "reopen") {
        const shift = hands.length + 1 - first.number;
        for (const item of box.items) item.number += shift;
      }
      if (choice === "same") for (const item of box.items) item.number -= 1;
      const answers = { mine: { choice, revision }, reopen: { choice, revision }, new: { choice }, both: { choice: "new" } };
      first.extra = answers[choice] ?? {};
      if (choice === "drop" || choice === "same") box.items.shift();
      if (choice !== "retry") box.base = hands;
    });
    this.paused = false;
    this.send();
  }

  discardAll() {
    this.#change((box) => box.items.splice(0));
  }

  async send() {
    clearTimeout(this.#timer);
    const [item] = this.items;
    if (!item || this.#sending || this.paused) return;
    this.#sending = true;
    this.#change((box) => Object.assign(box.items[0], { tried: true }));
    const answer = await deliver(item);
    this.#sending = false;
    if (!answer) {
      this.#timer = setTimeout(() => this.send(), RETRY_MS);
    } else if (answer.ok) {
      this.#change((box) => {
        if (box.items[0]?.id === item.id) box.base = applied(box.base, box.items.shift(), false);
      });
      this.answered(answer.fragment);
      this.send();
    } else if (this.items[0]?.id !== item.id) {
      this.send(); // it was undone on its way
    } else {
      this.paused = true;
      this.refused(item, answer.fragment);
    }
  }
}

function applied(hands, { kind, number, hand, takesBack }, waiting) {
  if (takesBack) return hands;
  if (kind === "undo") return hands.filter((_, index) => index !== number - 1);
  return [...hands.slice(0, number - 1), { ...hand, waiting }, ...hands.slice(number)];
}

/** Null means "try again": no answer, or a server in trouble. */
export async function post(url, fields) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { "Kaboot-Fragment": "1", "X-CSRFToken": csrfToken() },
      signal: abort.signal,
    });
    return response.status < 500 && response.status !== 429 ? { ok: response.ok, text: await response.text() } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** An answer that is not Kaboot's, such as a café's sign-in page, is no answer. */
async function deliver({ url, number, hand, id, extra, at = Date.now(), takesBack = "" }) {
  const waited = Math.min(Math.max(Math.floor((Date.now() - at) / 1000), 0), LONGEST_WAIT_S);
  const answer = await post(url, { ...hand, ...extra, number, waited, client_id: id, takes_back: takesBack });
  const fragment = parse(answer?.text ?? "");
  return fragment.querySelector(answer?.ok ? "#state" : "#choices, .notice") && { ok: answer.ok, fragment };
}
