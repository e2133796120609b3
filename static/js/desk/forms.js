// Keeping updates away from a form that is in use, and its refusals beside it.

import { keepers, morph, parse, swap } from "../swap.js";
import { findAgain, findBox } from "./find.js";
import { dialog } from "./panel.js";

const TEXT_FIELD = "input:not([type=hidden], [type=checkbox], [type=radio]), select";
const notices = document.getElementById("notices");
const refresher = document.getElementById("refresher");
const missed = new WeakMap();
const sending = new Set();
let heldUpdate = null;
let updating = null;

/** It must send what its typist saw, or a conflict would go unseen. */
function inUse(form, fresh) {
  if (!(form instanceof HTMLFormElement) || form === updating) return false;
  const typing = form.contains(document.activeElement) && document.activeElement.matches(TEXT_FIELD);
  if (!(typing || "typed" in form.dataset)) return false;
  missed.set(form, fresh);
  return true;
}

/** The answer to a save can arrive before an update that was rendered ahead of it. */
function isBehind({ dataset: was }, { dataset: now }) {
  return was.match === now.match && Number(now.revision) < Number(was.revision);
}

keepers.push(inUse, isBehind);

/** Let the swap that is about to happen update this form, though it is in use. */
export function admitUpdate(form) {
  updating = form;
  missed.delete(form);
  queueMicrotask(() => {
    updating = null;
  });
}

export function clear(form) {
  delete form.dataset.typed;
  form.querySelector(".trouble")?.remove();
  form.reset();
}

/** Drop what was typed in a form, and give it what it missed meanwhile. */
export function catchUp(form) {
  const fresh = missed.get(form);
  clear(form);
  admitUpdate(form);
  if (fresh && form.isConnected) morph(form, fresh);
}

export function refusalIn({ responseText }) {
  const failed = Object.assign(document.createElement("p"), { textContent: notices.dataset.failed });
  return parse(responseText).querySelector(".notice.error") ?? failed;
}

export function showTrouble(form, notice, { lasting = false } = {}) {
  notice.className = lasting ? "notice error" : "notice error trouble";
  notice.setAttribute("role", "alert");
  form.querySelector(".trouble")?.remove();
  form.append(notice);
  form.dataset.typed = "";
}

function showsOwnRefusal(sender) {
  return sender.matches("form") && (dialog.contains(sender) || sender.querySelector(TEXT_FIELD));
}

function finish(sender, { formData }) {
  const form = sender.closest("form");
  if (dialog.contains(sender) || formData.has("confirm")) dialog.close();
  if (form && !form.matches(".score")) catchUp(form);
  if (sender.matches("[data-first]") && findBox()?.value) findAgain();
}

document.addEventListener("htmx:confirm", (event) => sending.has(event.target) && event.preventDefault());

document.addEventListener("htmx:beforeSend", ({ target: sender }) => sender !== refresher && sending.add(sender));

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { requestConfig, target, xhr } = detail;
  if (target === notices && xhr.status >= 400 && showsOwnRefusal(requestConfig.elt)) detail.shouldSwap = false;
  if (requestConfig.elt === refresher && sending.size) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, target, xhr } }) => {
  const sender = requestConfig.elt;
  sending.delete(sender);
  if (heldUpdate && !sending.size) swap(heldUpdate);
  else document.dispatchEvent(new CustomEvent("kaboot:swapped"));
  if (!sending.size) heldUpdate = null;
  if (requestConfig.verb === "get") return;
  const refused = xhr.status === 0 || xhr.status >= 500 || (xhr.status >= 400 && target === notices);
  if (refused && showsOwnRefusal(sender)) showTrouble(sender, refusalIn(xhr));
  if (xhr.status === 200 && target.id !== "panel") finish(sender, requestConfig);
  htmx.trigger(refresher, "refresh");
});

// htmx cannot place an answer once the element that asked has left the page, so updates wait for it.
document.addEventListener("kaboot:live", (event) => {
  htmx.trigger(refresher, "htmx:abort");
  if (!sending.size) return;
  event.preventDefault();
  heldUpdate = event.detail;
});

document.addEventListener("input", ({ target }) => {
  if (target.form && target.type !== "checkbox") target.form.dataset.typed = "";
});

document.addEventListener("focusout", ({ target: { form }, relatedTarget }) => {
  const left = form && missed.has(form) && !form.contains(relatedTarget);
  if (left && !("typed" in form.dataset)) catchUp(form);
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector(".score[data-typed], [data-quick][aria-busy]")) event.preventDefault();
});
