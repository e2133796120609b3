// Hands left waiting when their match's page was closed are sent from whichever page opens next.

import { Outbox } from "../table/outbox.js";
import { keepSheet } from "./kept.js";

export function sendWaiting(page) {
  const notices = document.getElementById("notices");
  const link = Object.assign(document.createElement("a"), { className: "notice", href: page });
  const outbox = new Outbox(page, {
    answered(fragment) {
      keepSheet(page, [...fragment.querySelectorAll("#board, #sheet")]);
      if (!outbox.items.length) link.remove();
    },
    refused() {
      link.textContent = notices.dataset.undecided;
    },
  });
  link.textContent = notices.dataset.waiting;
  notices.append(link);
  addEventListener("storage", () => outbox.items.length || link.remove());
  outbox.send();
}
