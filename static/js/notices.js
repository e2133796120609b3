const SHOWN_MS = { error: 8000, info: 2500 };
const notices = document.getElementById("notices");

function fade(notice) {
  setTimeout(() => notice.remove(), SHOWN_MS[notice.matches(".error") ? "error" : "info"]);
}

/** Show a passing message above the page, and return its element. */
export function notify(text, level = "info") {
  const notice = document.createElement("p");
  notice.className = `notice ${level}`;
  notice.textContent = text;
  notices.replaceChildren(notice);
  fade(notice);
  return notice;
}

notices?.addEventListener("click", ({ target }) => target.closest(".notice")?.remove());
notices?.addEventListener("htmx:afterSwap", () => [...notices.children].forEach(fade));
