// Typing final scores down the list. The caret moves on at once, and the save follows it.

import { findAgain, findBox } from "./find.js";
import { catchUp, morph, restate } from "./morph.js";
import { showPanel } from "./panel.js";
import { refresh, send, showTrouble } from "./server.js";

const forms = () => [...document.querySelectorAll("#tables > :not([hidden]) > .score")];
const typedIn = (form) => ["a", "b", "winner"].map((name) => form.elements[name]?.value ?? "").join();
const needsScore = (form) => !(form.elements.revision.value || form.hasAttribute("aria-busy"));

function moveOn(form) {
  if (findBox().value) return findAgain();
  const all = forms();
  const at = all.indexOf(form);
  const next = [...all.slice(at + 1), ...all.slice(0, at)].find(needsScore);
  (next?.elements.a ?? document.getElementById("step-title")).focus();
}

/** Show a table as the server has it, in place of whatever was typed there. */
export function showLine(fresh) {
  const line = document.getElementById(fresh.id);
  if (!line) return;
  morph(line, fresh);
  catchUp(line.querySelector(".score"));
}

export async function saveScore(form) {
  if (form.hasAttribute("aria-busy")) return;
  if (!("typed" in form.dataset)) return moveOn(form);
  const sent = typedIn(form);
  const answer = send(form);
  form.setAttribute("aria-busy", "true");
  if (form.elements.a.value && form.elements.b.value) moveOn(form);
  const { ok, html, words } = await answer;
  form.removeAttribute("aria-busy");
  if (showPanel(html)) return;
  const fresh = html.querySelector(".desk-table");
  if (!fresh) showTrouble(form, words);
  else if (ok && typedIn(form) === sent) showLine(fresh);
  else restate(form, fresh.querySelector(".score"));
  if (!ok) showRefusal(form);
  if (!ok || !document.querySelector(".score [name=revision][value='']")) refresh();
}

/** The caret goes back only if it had run out of tables: it may be in the middle of another. */
function showRefusal(form) {
  form.closest("li").hidden = false;
  form.querySelector(".trouble")?.scrollIntoView({ block: "nearest" });
  if (document.activeElement.id === "step-title") form.elements.a.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const form = target.closest?.(".score");
  if (!form || event.isComposing) return;
  const step = target.matches("input") && { ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "Escape") {
    catchUp(form);
    target.select?.();
  } else if (step) {
    forms()[forms().indexOf(form) + step]?.elements[target.name].focus();
  } else if (key === "Enter" && target.name === "a" && (target.value || "typed" in form.dataset)) {
    form.elements.b.focus();
  } else if (key === "Enter" && !target.matches("button")) {
    saveScore(form);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => target.matches(".score input") && target.select());

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-jump]");
  const line = link && document.getElementById(link.hash.slice(1));
  if (!line) return;
  event.preventDefault();
  findAgain();
  line.querySelector("[name=a]").focus();
});
