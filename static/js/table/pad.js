// The two taps. The server sends every step, and this shows one at a time.

const SHIELD_MS = 350;
const NUMBERS = ["bid", "tricks", "bidder", "dealer"];
const TEXTS = ["side", "trump", "calls"];

const pad = () => document.getElementById("pad");
const steps = () => [...pad().querySelectorAll("[data-step]")];

export const picked = () => steps().find((step) => !step.hidden)?.dataset.step;

export function show(name) {
  const hadFocus = pad().contains(document.activeElement);
  for (const step of steps()) step.hidden = step.disabled = step.dataset.step !== name;
  for (const bidder of pad().querySelectorAll("[name=bidder]")) {
    bidder.disabled = name !== "" && bidder.dataset.side !== name[0];
    bidder.parentElement.hidden = bidder.disabled;
  }
  if (name === "") pad().querySelector("[data-auction]")?.remove();
  // The button that had the focus is gone, so hand it on.
  if (hadFocus) pad().querySelector("[data-step]:not([hidden]) button").focus({ preventScroll: true });
}

export function reset() {
  document.getElementById("hand").reset();
  show("");
}

/** Under a double tap, the second would land on whichever button has just taken the first's place. */
export function shield({ clientX, clientY, detail }) {
  if (!detail) return; // the keyboard
  const cover = document.createElement("div");
  cover.className = "shield";
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(cover);
  setTimeout(() => cover.remove(), SHIELD_MS);
}

export function read(form, button) {
  const data = new FormData(form);
  data.set(button.name, button.value);
  const given = (names, convert) => names.filter((name) => data.get(name)).map((name) => [name, convert(data.get(name))]);
  const hand = Object.fromEntries([...given(NUMBERS, Number), ...given(TEXTS, String)]);
  if (data.has("all_passed")) return { ...only(hand, "dealer", "calls"), redeal: true, all_passed: true };
  return data.has("redeal") ? { ...only(hand, "dealer"), redeal: true } : hand;
}

export function only(hand, ...names) {
  return Object.fromEntries(Object.entries(hand).filter(([name]) => names.includes(name)));
}

/** What the server wrote on the button for this hand. */
export function scored({ side, bid, tricks }) {
  const button = pad().querySelector(`[data-step="${side}${bid}"] [name=tricks][value="${tricks}"]`);
  const [a, b] = button.dataset.points.split(" ").map(Number);
  return { outcome: button.className, points: { a, b } };
}

/** Show the controls that fit the match's state. */
export function fit({ finished, closed, hands }, waiting) {
  const holds = { playing: !finished, finished, closed, open: !closed, reported: closed === "reported" };
  for (const control of document.querySelectorAll("[data-while]")) control.hidden = !holds[control.dataset.while];
  for (const control of document.querySelectorAll("[data-needs-server]")) control.disabled = waiting > 0;
  pad().querySelector("[form=undo]").disabled = hands.length === 0;
  const badge = document.getElementById("waiting");
  badge.hidden = waiting === 0;
  badge.textContent = badge.dataset.words.replace("%(count)s", waiting);
}
