// A link or form that cannot reach the server would trade the sheet for the browser's error page.

import { notify } from "../notices.js";
import { legend } from "./paint.js";

const PATIENCE_MS = 10_000;
let asking = null;
let resubmitting = false;

const inDoubt = () =>
  document.getElementById("connection").dataset.state !== "live" || document.getElementById("waiting")?.hidden === false;

/** The stream can be down, and the phone can call itself offline, while the server still answers. */
async function serverAnswers(abort) {
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  const answer = await fetch(location.href, { method: "HEAD", cache: "no-store", signal: abort.signal }).catch(() => null);
  clearTimeout(timer);
  return answer !== null && answer.status < 500;
}

async function holdBack(event, goOn) {
  if (event.defaultPrevented || !inDoubt()) return;
  event.preventDefault();
  const attempt = new AbortController();
  asking = attempt;
  const answers = await serverAnswers(attempt);
  if (asking !== attempt) return;
  if (answers) return goOn();
  document.querySelector(".menu").open = false;
  notify(legend().words.unreachable);
}

function followLink(event) {
  asking = null; // any later tap takes back the wish to leave
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // With a service worker, home is the way to this phone's other kept matches.
  if (link.matches(".brand") && navigator.serviceWorker?.controller) return;
  holdBack(event, () => location.assign(link.href));
}

function sendForm(event) {
  if (resubmitting) return;
  const { submitter } = event;
  holdBack(event, () => {
    resubmitting = true;
    if (submitter?.isConnected) submitter.click();
    resubmitting = false;
  });
}

/** Call it after the listeners that take a link or form over, since it leaves those alone. */
export function stayWhileOffline() {
  document.addEventListener("click", followLink);
  document.addEventListener("submit", sendForm);
}
