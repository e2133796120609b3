// What every page does. Each of these only improves on a page that works without it.

import { follow } from "./live.js";
import { notify } from "./notices.js";
import { pagesWithWaitingHands } from "./offline/kept.js";
import { csrfToken } from "./sending.js";
import { parse } from "./swap.js";

if (!window.HTMLDialogElement) import("./ios15.js");
if (navigator.share) import("./share.js");

const connection = document.querySelector("[data-live]");
if (connection) follow(connection);

const worker = document.querySelector("[data-worker]")?.dataset.worker;
// Refused in some private windows, where Kaboot works as it does over plain HTTP.
if (worker) navigator.serviceWorker?.register(worker).catch(() => {});

for (const page of pagesWithWaitingHands()) {
  if (page === document.getElementById("pad")?.dataset.url) continue;
  import("./offline/waiting.js").then(({ sendWaiting }) => sendWaiting(page));
}

// "This is me" is a cookie of club:player pairs. Pages are shared between readers, so mark rows here.
const mine = document.cookie.match(/(?:^|; )me=([^;]*)/)?.[1].match(/:\d+/g) ?? [];
for (const id of mine) {
  const rule = `[data-players~="${id.slice(1)}"] { --mine: var(--good-tint); outline: 2px solid var(--accent); }`;
  document.styleSheets[0].insertRule(rule);
}

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

function copy(button) {
  // The clipboard API is missing over plain HTTP, where most phones reach a laptop.
  const field = button.parentElement.querySelector("input, textarea");
  field.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-back], [data-print]");
  if (button?.matches("[data-copy]")) copy(button);
  if (button?.matches("[data-back]")) history.back();
  if (button?.matches("[data-print]")) print();
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A double tap sends a plain form once. On the window, this runs after any script that takes it over.
const DOUBLE_TAP_MS = 1000;
const sentAt = new WeakMap();
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - sentAt.get(event.target) < DOUBLE_TAP_MS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") detail.headers["X-CSRFToken"] = csrfToken();
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const reason = parse(detail.xhr.responseText).querySelector(".notice.error")?.textContent;
    notify(reason ?? document.getElementById("notices").dataset.failed, "error");
  });
}
