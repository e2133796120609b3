// The desk. Its forms work without this, by leaving the page and coming back.

import "../minus.js";
import { notify } from "../notices.js";
import { findAgain, findBox } from "./find.js";
import { catchUp } from "./morph.js";
import { dialog, showPanel } from "./panel.js";
import { saveScore, showLine } from "./scores.js";
import { actionOf, addToken, hasUnsent, refresh, send, sendInTurn, showTrouble, update } from "./server.js";

const NOTICE_MS = 4000;
const textFields = (form) => [...form.querySelectorAll("input:not([type])")];
const sending = new Set();

async function press(form, button) {
  const pressed = actionOf(form, button) + button?.value;
  if (sending.has(pressed)) return;
  sending.add(pressed);
  const answer = await send(form, button);
  if (!showPanel(answer.html)) settle(form, button, answer);
  sending.delete(pressed);
  refresh();
}

function settle(form, button, { ok, html, words }) {
  const line = html.querySelector(".desk-table");
  if (ok) {
    if (dialog.contains(form)) dialog.close();
    if (line) showLine(line);
    if (words) notify(words);
    catchUp(form);
    if (button?.matches("[data-first]") && findBox()?.value) findAgain();
  } else if (dialog.contains(form) || textFields(form).length) {
    showTrouble(form, words);
  } else {
    notify(words, "error");
  }
}

/** The form empties at once for the next entry, and a refused one is put back. */
async function addQuickly(form) {
  const fields = textFields(form);
  const typed = fields.map((field) => field.value);
  const answer = sendInTurn(form);
  form.reset();
  form.querySelector(".trouble")?.remove();
  form.toggleAttribute("data-typed", form.querySelector(".notice") !== null);
  fields[0].focus();
  const { ok, words } = await answer;
  if (ok) {
    notify(words);
    if (document.getElementById("connection").dataset.state !== "live") refresh();
  } else if (fields.some((field) => field.value)) {
    // Its typist has gone on to the next, so this must outlast that entry's notice.
    showTrouble(form, `${typed.filter(Boolean).join(" · ")}: ${words}`, { lasting: true });
  } else {
    for (const [index, field] of fields.entries()) field.value = typed[index];
    showTrouble(form, words);
    fields[0].select();
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.getAttribute("method") !== "post") return;
  if (form.matches(".score")) saveScore(form);
  else if (form.matches("[data-quick]")) addQuickly(form);
  else if (form.matches("[data-in-place]") || button?.matches("[data-in-place]")) press(form, button);
  else return addToken(form);
  event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  if (target.form && target.type !== "checkbox") target.form.dataset.typed = "";
});

document.addEventListener("focusout", ({ target: { form }, relatedTarget }) => {
  const left = form?.matches(".score, .inline-form") && !form.contains(relatedTarget);
  if (left && !("typed" in form.dataset)) catchUp(form);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const partner = target.matches("[data-quick] [name=first]") && target.form.elements.second;
  if (key !== "Enter" || event.isComposing || !partner || !target.value) return;
  event.preventDefault();
  partner.focus();
  partner.select();
});

document.addEventListener("kaboot:live", (event) => {
  event.preventDefault();
  update(event.detail);
});

addEventListener("beforeunload", (event) => {
  if (hasUnsent() || document.querySelector(".score[data-typed]:not([aria-busy])")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => target.closest("[data-quick] .notice")?.remove());

// With a keyboard, typing can begin at once. On a phone this would cover the page with one.
if (matchMedia("(pointer: fine)").matches && !location.hash) {
  document.querySelector("#round-tools input")?.focus({ preventScroll: true });
}

for (const notice of document.querySelectorAll("#notices .success")) setTimeout(() => notice.remove(), NOTICE_MS);
