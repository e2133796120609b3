// Hands left waiting when their match's page was closed are sent from whichever page opens next.

import { Outbox } from "../table/outbox.js";
import { keepSheet } from "./kept.js";

/** The match is gone or closed to this phone, so its own page cannot ask. Left alone, they are sent again. */
function lastResort(outbox, reason, words) {
  const discard = Object.assign(document.createElement("button"), { className: "button", textContent: words.discard });
  discard.addEventListener("click", () => outbox.discardAll());
  const notice = Object.assign(document.createElement("p"), { className: "notice row spread" });
  notice.append(`${words.refused} ${outbox.items.length}. ${reason.trim()}`, discard);
  return notice;
}

export function sendWaiting(page) {
  const notices = document.getElementById("notices");
  const link = Object.assign(document.createElement("a"), { className: "notice", href: page });
  const outbox = new Outbox(page, {
    answered(fragment) {
      keepSheet(page, [...fragment.querySelectorAll("#board, #sheet")]);
      if (!outbox.items.length) link.remove();
    },
    refused(_item, fragment) {
      if (fragment.querySelector("#choices")) link.textContent = notices.dataset.undecided;
      else link.replaceWith(lastResort(outbox, fragment.textContent, notices.dataset));
    },
  });
  link.textContent = notices.dataset.waiting;
  notices.append(link);
  addEventListener("storage", () => outbox.items.length || link.remove());
  outbox.send();
}
