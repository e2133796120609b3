// Typing entries one after another. The form empties at once, and a refused entry is put back.

import { notify } from "../notices.js";
import { parse } from "../swap.js";
import { refusalIn, showTrouble } from "./forms.js";

let queue = Promise.resolve();

async function send(form, values) {
  let answer = { responseText: "" };
  const handler = (_, { xhr }) => {
    answer = xhr;
  };
  await htmx.ajax("POST", form.getAttribute("action"), { source: "#known-players", values, handler }).catch(() => {});
  const fields = Object.keys(values).map((name) => form.elements[name]);
  if (answer.status === 200) {
    notify(parse(answer.responseText).textContent);
  } else if (fields.some((field) => field.value)) {
    // Its typist has gone on to the next, so this must outlast that entry's notice.
    const notice = refusalIn(answer);
    notice.prepend(`${Object.values(values).filter(Boolean).join(" · ")}: `);
    showTrouble(form, notice, { lasting: true });
  } else {
    for (const field of fields) field.value = values[field.name];
    showTrouble(form, refusalIn(answer));
    fields[0].select();
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-quick]")) return;
  event.preventDefault();
  const fields = [...form.querySelectorAll("input:not([type])")];
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  // One at a time, so that entries are seeded in the order in which they were typed.
  const turn = queue.then(() => send(form, values));
  queue = turn;
  form.setAttribute("aria-busy", "true");
  turn.then(() => queue === turn && form.removeAttribute("aria-busy"));
  form.reset();
  form.querySelector(".trouble")?.remove();
  form.toggleAttribute("data-typed", form.querySelector(".notice") !== null);
  fields[0].focus();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const partner = target.matches("[data-quick] [name=first]") && target.form.elements.second;
  if (key !== "Enter" || event.isComposing || !partner || !target.value) return;
  event.preventDefault();
  partner.focus();
  partner.select();
});

document.addEventListener("click", ({ target }) => target.closest("[data-quick] .notice")?.remove());
