// Typing final scores down the list. The caret moves on at once, and the save follows it.

import { findAgain, findBox } from "./find.js";
import { admitUpdate, catchUp, clear } from "./forms.js";

const TOKEN = "csrfmiddlewaretoken";
const forms = () => [...document.querySelectorAll(".desk-table:not([hidden]) > .score")];
const needsScore = (form) => !(form.elements.revision.value || form.hasAttribute("aria-busy"));

function moveOn(form) {
  if (findBox().value) return findAgain();
  const all = forms();
  const at = all.indexOf(form);
  const next = [...all.slice(at + 1), ...all.slice(0, at)].find(needsScore);
  (next?.elements.a ?? document.getElementById("step-title")).focus();
}

const save = (form) => form.querySelector(".save").click();

/** "Confirm 3 results" must not settle a score that is being corrected: it saves the correction. */
function saveCorrections(event) {
  const { formData } = event.detail;
  const typed = [...document.querySelectorAll(".score[data-typed]")];
  const results = formData.get("results").trim().split(/\s+/);
  const formOf = (result) => typed.find((form) => result.startsWith(`${form.parentElement.dataset.match}:`));
  formData.set("results", results.filter((result) => !formOf(result)).join(" "));
  if (!formData.get("results")) event.preventDefault();
  results.map(formOf).filter(Boolean).forEach(save);
}

// On the window, this runs after app.js has put in the button that was pressed.
addEventListener("htmx:configRequest", (event) => {
  const { target: form, detail } = event;
  if (detail.formData.has("results")) saveCorrections(event);
  if (!form.matches(".score") || detail.formData.has("confirm")) return;
  if (!("typed" in form.dataset)) event.preventDefault();
  if (event.defaultPrevented || (form.elements.a.value && form.elements.b.value)) moveOn(form);
});

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.matches(".score")) target.setAttribute("aria-busy", "true");
});

document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, target, xhr } }) => {
  const form = target.matches(".desk-table") && target.querySelector(".score");
  if (!form) return;
  const sent = requestConfig.formData;
  const typedSince = [...new FormData(form)].some(([name, value]) => name !== TOKEN && value !== sent.get(name));
  if (xhr.status !== 200) form.dataset.typed = "";
  else if (!typedSince) clear(form);
  admitUpdate(form);
});

/** After a refusal the caret goes back only if it had run out of tables: it may be in another. */
document.addEventListener("htmx:afterRequest", ({ target: form }) => {
  if (!form.matches(".score")) return;
  form.removeAttribute("aria-busy");
  const trouble = form.querySelector(".trouble");
  if (!trouble) return;
  form.closest("li").hidden = false;
  trouble.scrollIntoView({ block: "nearest" });
  if (document.activeElement.id === "step-title") form.elements.a.focus();
});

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
  } else if (key === "Enter" && target.name === "b" && "typed" in form.dataset && form.querySelector("[data-needed]")) {
    form.elements.winner.focus();
  } else if (key === "Enter" && !target.matches("button")) {
    save(form);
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
