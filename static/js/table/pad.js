// What every game's pad does. The game's own `pad` shows the steps of a hand and reads them.

import { games } from "./replay.js";
import { server } from "./server.js";

const SHIELD_MS = 350;

const pad = () => document.getElementById("pad");
const own = () => games[server.state.setup.game].pad;
const dealerIn = (data) => (data.get("dealer") ? { dealer: Number(data.get("dealer")) } : {});

/** The value of the last `pick` button tapped, which is empty before a hand is begun. */
export const picked = () => own().picked();

export function show(pick) {
  const hadFocus = pad().contains(document.activeElement);
  own().show(pick);
  // The button that had the focus may be gone, so hand it on.
  if (hadFocus) pad().querySelector(".step:not([hidden]) button:enabled")?.focus({ preventScroll: true });
}

export function reset() {
  document.getElementById("hand").reset();
  show("");
}

/** The bid of the hand in the making, in a hand's own fields, or null. */
export function bidInPlay() {
  const data = new FormData(document.getElementById("hand"));
  const bid = own().bid?.(data);
  return bid ? { ...bid, ...dealerIn(data) } : null;
}

/** Put the pad where it would be had this bid been tapped here. */
export function showBid(bid) {
  document.getElementById("dealer").value = bid.dealer ?? "";
  own().showBid(bid);
}

/** Under a double tap, the second would land on whichever button has just taken the first's place. */
export function shield({ clientX, clientY, detail, target }) {
  if (!detail || target.closest("[data-repeats]")) return; // the keyboard, or a key that stays
  const cover = document.createElement("div");
  cover.className = "shield";
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(cover);
  setTimeout(() => cover.remove(), SHIELD_MS);
}

export function read(form, button) {
  const data = new FormData(form);
  data.set(button.name, button.value);
  return { ...dealerIn(data), ...(data.has("redeal") ? { redeal: true } : own().read(data)) };
}

/** What an undo says about the hand that it takes back. */
export function resultOf({ dealer, bidder, trump, calls, note, waiting, ...result }) {
  return result;
}

export const scored = (hand) => own().scored(hand);

/** Show the controls that fit the match's state. */
export function fit({ finished, closed, hands }, waiting) {
  const holds = { playing: !finished, finished, closed, open: !closed, reported: closed === "reported" };
  for (const control of document.querySelectorAll("[data-while]")) control.hidden = !holds[control.dataset.while];
  for (const control of document.querySelectorAll("[data-needs-server]")) control.disabled = waiting > 0;
  pad().querySelector("[form=undo]").disabled = hands.length === 0;
  own().follow?.(hands);
  const badge = document.getElementById("waiting");
  badge.hidden = waiting === 0;
  badge.textContent = badge.dataset.words.replace("%(count)s", waiting);
}

const steps = () => [...pad().querySelectorAll("[data-step]")];

/** For a game of two taps: a side, with its bid if there is one, then its tricks. The page has every step. */
export const twoTaps = {
  picked: () => steps().find((step) => !step.hidden)?.dataset.step,

  show(name) {
    for (const step of steps()) step.hidden = step.disabled = step.dataset.step !== name;
  },

  read(data) {
    const given = (names, convert) => names.filter((name) => data.get(name)).map((name) => [name, convert(data.get(name))]);
    return Object.fromEntries([...given(["bid", "tricks"], Number), ...given(["side", "trump"], String)]);
  },
};
