// Sending the desk's forms without leaving the page, and keeping the page up to date.

import { csrfToken } from "../csrf.js";
import { parse } from "../swap.js";
import { morph } from "./morph.js";

const AS_FRAGMENT = { "HX-Request": "true" };
const PATIENCE_MS = 20_000;
const FAILED = document.getElementById("notices").dataset.failed;

let queue = Promise.resolve();
let queued = 0;
let updates = 0;

export function update(html) {
  const fresh = html.querySelector("#desk");
  if (!fresh) return;
  updates++;
  morph(document.getElementById("desk"), fresh);
  document.dispatchEvent(new CustomEvent("kaboot:swapped"));
}

/** Never throws: whatever goes wrong comes back as `words` to show. */
export async function ask(url, options = {}) {
  try {
    const headers = { ...AS_FRAGMENT, "X-CSRFToken": csrfToken() };
    const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout?.(PATIENCE_MS) });
    const html = parse(await response.text());
    const words = html.querySelector(".notice")?.textContent ?? (response.ok ? "" : FAILED);
    return { ok: response.ok, html, words };
  } catch {
    return { ok: false, html: parse(""), words: FAILED };
  }
}

export const actionOf = (form, button) => button?.getAttribute("formaction") ?? form.getAttribute("action");

function request(form, button) {
  const body = new FormData(form);
  body.delete("csrfmiddlewaretoken");
  if (button?.name) body.set(button.name, button.value);
  const url = actionOf(form, button);
  // Kept alive, so that a score is saved even if its typist leaves the page at once.
  return () => ask(url, { method: "POST", body, keepalive: true });
}

export const send = (form, button) => request(form, button)();

/** One at a time, so that entries are seeded in the order in which they were typed. */
export function sendInTurn(form) {
  const go = request(form);
  queued++;
  queue = queue.then(() => {
    queued--;
    return go();
  });
  return queue;
}

export const hasUnsent = () => queued > 0;

/** The stream usually brings a change first. This covers one that has silently died. */
export async function refresh() {
  const before = updates;
  const { html } = await ask(location.href);
  if (updates === before) update(html);
}

/** Forms that came by the stream have no token, since all viewers share one rendering. */
export function addToken(form) {
  form.querySelector("[name=csrfmiddlewaretoken]")?.remove();
  const token = document.createElement("input");
  form.append(Object.assign(token, { type: "hidden", name: "csrfmiddlewaretoken", value: csrfToken() }));
}

export function showTrouble(form, words, { lasting = false } = {}) {
  const trouble = document.createElement("p");
  trouble.className = lasting ? "notice error" : "notice error trouble";
  trouble.setAttribute("role", "alert");
  trouble.textContent = words;
  form.querySelector(".trouble")?.remove();
  form.append(trouble);
  form.dataset.typed = "";
}
