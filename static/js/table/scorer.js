// Keeping score: a tap goes to the outbox and shows at once; the server has the last word.

import { stayAwake } from "../awake.js";
import { notify } from "../notices.js";
import { keepPage, keepSheet, keptSheets } from "../offline/kept.js";
import { parse } from "../swap.js";
import { Bid } from "./bid.js";
import { announce } from "./cheer.js";
import { Outbox } from "./outbox.js";
import * as pad from "./pad.js";
import { legend, paint, paintBid, say } from "./paint.js";
import { Question } from "./question.js";
import { replay } from "./replay.js";
import { moveOn, server } from "./server.js";

const spelled = (facts) => (facts ? JSON.stringify(facts, Object.keys(facts).sort()) : "");

export function keepScore() {
  const { url } = document.getElementById("pad").dataset;
  const outbox = new Outbox(url, { answered, refused });
  const question = new Question(outbox, outboxChanged);
  const bid = new Bid(outbox, redraw);
  const hands = () => outbox.hands ?? server.state.hands;
  const play = (waiting) => replay(server.state.setup, terms(), waiting, pad.scored);
  let padSetup = JSON.stringify(server.state.setup);
  // Fixed at the first tap: if another phone enters that hand meanwhile, both mean the same one.
  let number = pad.picked() === "" ? null : hands().length + 1;
  let keptState = null;
  let onPad = ""; // the bid, as it was last told
  let restored = ""; // the bid that the page opened at, which lapses when the table's changes
  let undoNotice = null;

  /** Hands tapped before this phone heard that time was up may move the last hand on. */
  function terms() {
    const known = server.state.terms;
    return outbox.items.every((item) => item.timeUp) ? known : { ...known, hand_limit: null };
  }

  /** This page may be an old copy opened offline, or another tab may have heard more. */
  function takeKeptSheet() {
    const kept = keptSheets().find(({ page }) => page === url);
    if (kept) server.take(parse(kept.html), { copy: true });
  }

  function redraw() {
    question.retryIfStale();
    while (hands()[number - 1]?.adjust) number += 1; // a penalty, in the middle of this hand
    const inPlay = bid.of(hands().length + 1);
    if (restored && (restored !== spelled(inPlay) || number !== hands().length + 1)) return startAgain();
    let { state } = server;
    if (state !== keptState && !server.copy) keepSheet(url, server.parts);
    keptState = state;
    const waiting = outbox.hands;
    if (waiting) {
      const played = play(waiting);
      paint(played, state.setup);
      state = { hands: waiting, finished: played.finished, closed: false, outcome: played.lines[waiting.length - 1]?.outcome };
    } else {
      server.show();
      moveOn();
    }
    paintBid(inPlay, server.state.setup);
    // A half-entered hand stays, even if another phone has just ended the match with it.
    pad.fit({ ...state, finished: state.finished && number === null }, outbox.items.length);
    announce(state);
    stayAwake(!state.finished);
    if (JSON.stringify(server.state.setup) !== padSetup) reloadPad();
  }

  /** Names or rules have changed. Fetch the buttons again, and keep the hand in the making. */
  async function reloadPad() {
    const [was, calls] = [padSetup, document.querySelector("[name=calls]")];
    padSetup = JSON.stringify(server.state.setup);
    const query = calls ? { calls: calls.value, dealer: calls.form.elements.dealer.value } : { pick: pad.picked() };
    await htmx.ajax("GET", `${url}?${new URLSearchParams(query)}`, { source: "#pad" }).catch(() => {
      padSetup = was;
    });
    keepPage(url);
  }

  function answered(fragment) {
    server.take(fragment);
    redraw();
    bid.send();
  }

  /** Another phone's bid never moves this pad, which may be under a thumb. But a page opens at it. */
  function restoreBid() {
    const inPlay = number === null && !pad.picked() && bid.of(hands().length + 1);
    const begun = number === null && !pad.picked() && bid.begun(hands().length + 1);
    if (!inPlay && !begun) return;
    pad.fit({ ...server.state, hands: hands() }, outbox.items.length);
    number = hands().length + 1;
    if (inPlay) showBid(inPlay);
    else pad.show(begun);
    restored = spelled(inPlay);
  }

  function showBid(facts) {
    pad.showBid(facts);
    onPad = spelled(pad.bidInPlay());
  }

  /** Since this pad's bid, another phone has entered one that scores otherwise. */
  function isDisputed({ name }) {
    const [mine, theirs] = [pad.bidInPlay(), bid.of(number)];
    return mine && theirs && name !== "redeal" && spelled(pad.resultOf(mine)) !== spelled(pad.resultOf(theirs));
  }

  function tellBid() {
    const facts = pad.bidInPlay();
    if (spelled(facts) !== onPad) {
      [onPad, restored] = [spelled(facts), ""];
      bid.tell(number ?? hands().length + 1, facts);
    }
    redraw();
  }

  function refused(item, fragment) {
    undoNotice?.remove();
    question.ask(item, fragment);
    answered(fragment);
  }

  function outboxChanged() {
    if (outbox.hands) outbox.totals = play(outbox.hands).totals;
    redraw();
    bid.send();
  }

  function enter(item) {
    outbox.add({ ...item, timeUp: server.state.terms.hand_limit !== null }, server.state.hands);
    bid.forget();
    startAgain();
  }

  function goBack() {
    if (onPad) bid.tell(number, null);
    startAgain();
  }

  function startAgain() {
    [number, onPad, restored] = [null, "", ""];
    bid.begin(null);
    pad.reset();
    outboxChanged();
  }

  function undo(form) {
    const last = hands()[hands().length - 1];
    if (number !== null || !last) return goBack();
    const item = { kind: "undo", url: form.action, number: hands().length };
    enter({ ...item, hand: pad.resultOf(last) });
    undoNotice = notify(say(legend().words.undone, item).textContent);
  }

  document.addEventListener("click", (event) => {
    if (event.target.closest("#pad :is(.step :is(button, a), .undo, [name=redeal], [name=all_passed])")) pad.shield(event);
    if (event.target.closest("[data-call]")) number ??= hands().length + 1;
  }, { capture: true });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    undoNotice?.remove();
    if (form.id === "hand" && !isDisputed(button)) {
      enter({ kind: "add", url: form.action, number: number ?? hands().length + 1, hand: pad.read(form, button) });
    } else if (form.id === "hand") {
      showBid(bid.of(number));
      notify(legend().words.rebid, "error");
    } else if (form.id === "undo") {
      undo(form);
    } else if (button?.name === "pick" && button.value) {
      number ??= hands().length + 1;
      pad.show(button.value);
      bid.begin(number, pad.bidInPlay() ? "" : pad.picked());
      tellBid();
    } else if (button?.name === "pick") {
      goBack();
    } else {
      return;
    }
    event.preventDefault();
  });

  document.addEventListener("change", ({ target }) => target.form?.id === "hand" && tellBid());
  document.addEventListener("htmx:afterSwap", ({ detail }) => detail.xhr && tellBid());
  document.addEventListener("kaboot:connection", ({ detail }) => detail === "live" && outbox.send());
  addEventListener("online", () => outbox.send());
  addEventListener("storage", () => {
    takeKeptSheet();
    redraw();
  });
  takeKeptSheet();
  restoreBid();
  keepPage(url);
  outbox.send();
  bid.send();
  return redraw;
}
