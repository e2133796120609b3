// The desk. htmx sends its forms and shows the answers; these add the keyboard, and mind the typist.

import "../minus.js";
import "./entries.js";
import "./find.js";
import "./forms.js";
import "./panel.js";
import "./scores.js";

const NOTICE_MS = 4000;

// With a keyboard, typing can begin at once. On a phone this would cover the page with one.
if (matchMedia("(pointer: fine)").matches && !location.hash) {
  document.querySelector("#round-tools input")?.focus({ preventScroll: true });
}

// Not `autofocus`, which htmx heeds again after every update.
if (document.getElementById("no-entries")) document.querySelector("[data-quick] [name=first]")?.focus();

for (const notice of document.querySelectorAll("#notices .success")) setTimeout(() => notice.remove(), NOTICE_MS);
