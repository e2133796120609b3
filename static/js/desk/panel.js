// A table's or an entry's own page, shown over the desk.

import { notify } from "../notices.js";
import { ask } from "./server.js";

export const dialog = document.getElementById("dialog");

/** False if the answer holds no panel. */
export function showPanel(html) {
  const panel = html.querySelector("#panel");
  if (!panel) return false;
  dialog.querySelector("#panel").replaceWith(panel);
  if (!dialog.open) dialog.showModal();
  const title = panel.querySelector("h1");
  title.tabIndex = -1;
  title.focus();
  return true;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-panel]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { html, words } = await ask(link.href);
  if (showPanel(html)) return;
  dialog.close();
  notify(words, "error");
});
