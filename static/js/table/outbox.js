// Hands and undos on their way to the server. They are stored first and sent in order, and each
// has an id, so sending one again after a lost answer changes nothing.

import { csrfToken } from "../csrf.js";
import { boxKey } from "../offline/boxes.js";
import { parse } from "../swap.js";

const TIMEOUT_MS = 10_000;
const RETRY_MS = 2000;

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
      const last = box.items.at(-1);
      const takesBack = item.kind === "undo" && last?.kind === "add" && !last.tried && last.number === item.number;
      if (takesBack) box.items.pop();
      else box.items.push({ ...item, id: newId() });
    });
    this.send();
  }

  /**
   * Settle the first item after a refusal: `drop` it, `retry` it, let it overrule their hand (`mine`),
   * or put it after theirs (`both`), if need be in a match that it is to `reopen`.
   */
  settle(choice, { hands, revision }) {
    this.#change((box) => {
      const [first] = box.items;
      if (!first) return;
      if (choice === "both" || choice === "reopen") {
        const shift = hands.length + 1 - first.number;
        for (const item of box.items) item.number += shift;
      }
      first.extra = choice === "mine" || choice === "reopen" ? { choice, revision } : {};
      if (choice === "drop") box.items.shift();
      if (choice !== "retry") box.base = hands;
    });
    this.paused = false;
    this.send();
  }

  async send() {
    clearTimeout(this.#timer);
    const [item] = this.items;
    if (!item || this.#sending || this.paused) return;
    this.#sending = true;
    this.#change((box) => Object.assign(box.items[0], { tried: true }));
    const answer = await post(item);
    this.#sending = false;
    if (!answer) {
      this.#timer = setTimeout(() => this.send(), RETRY_MS);
    } else if (answer.ok) {
      this.#change((box) => {
        if (box.items[0]?.id === item.id) box.base = applied(box.base, box.items.shift(), false);
      });
      this.answered(answer.fragment);
      this.send();
    } else {
      this.paused = true;
      this.refused(item, answer.fragment);
    }
  }
}

function applied(hands, { kind, number, hand }, waiting) {
  if (kind === "undo") return hands.filter((_, index) => index !== number - 1);
  return [...hands.slice(0, number - 1), { ...hand, waiting }, ...hands.slice(number)];
}

/** Null means "try again": no answer, a server in trouble, or a café's sign-in page. */
async function post({ url, number, hand, id, extra }) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams({ ...hand, ...extra, number, client_id: id }),
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      signal: abort.signal,
    });
    const fragment = parse(await response.text());
    const ours = fragment.querySelector(response.ok ? "#state" : "#choices, .notice");
    return ours && response.status < 500 && response.status !== 429 ? { ok: response.ok, fragment } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
