// The bid in play, on its way to the other phones. Only the latest matters, so it has no place in the
// outbox: it never holds a hand up, and a refusal is no question for the scorer.

import { post } from "./outbox.js";
import { server } from "./server.js";

const RETRY_MS = 2000;

// Where storage is forbidden, only a bid that has been sent outlives a reload.
function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

function store(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

export class Bid {
  #key;
  #outbox;
  #mine = null;
  #sending = false;
  #timer;

  constructor(outbox, settled) {
    this.#outbox = outbox;
    this.#key = document.getElementById("hand").dataset.inPlay;
    this.settled = settled;
    this.#mine = stored(this.#key);
  }

  /** The bid for this hand: this phone's own, until the server's news includes it. */
  of(number) {
    const { bid, hands, revision } = server.state;
    if (this.#mine?.number === number && !(this.#mine.saved <= revision)) return this.#mine.facts;
    return this.#outbox.items.length || hands.length + 1 !== number ? null : bid;
  }

  /** Bidding that is not yet complete is told to nobody, but outlives a reload. */
  begin(number, pick) {
    store(`${this.#key}begun`, { [number]: pick });
  }

  begun(number) {
    return stored(`${this.#key}begun`)?.[number];
  }

  /** Null takes it back. */
  tell(number, facts) {
    this.#keep({ number, facts, seen: server.state.revision });
    this.send();
  }

  forget() {
    this.#keep(null);
  }

  #keep(mine) {
    this.#mine = mine;
    store(this.#key, mine);
  }

  async send() {
    clearTimeout(this.#timer);
    const mine = this.#mine;
    // The hands before it go first, and each answer calls this again.
    if (!mine || mine.saved || this.#sending || this.#outbox.items.length) return;
    this.#sending = true;
    // One that was held up must not replace a bid that another phone has entered meanwhile.
    const answer = await post(this.#key, { ...mine.facts, number: mine.number, revision: mine.late ? mine.seen : "" });
    this.#sending = false;
    if (this.#mine !== mine) return this.send();
    const saved = Number(answer?.text.match(/^{"revision": (\d+)}$/)?.[1]);
    if (saved || answer?.ok === false) {
      this.#keep(saved ? { ...mine, saved } : null);
      this.settled();
    } else {
      this.#keep({ ...mine, late: true });
      this.#timer = setTimeout(() => this.send(), RETRY_MS);
    }
  }
}
