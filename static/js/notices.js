const SHOWN_MS = { error: 8000, info: 2500 };

/** Show a passing message above the page, and return its element. */
export function notify(text, level = "info") {
  const notice = document.createElement("p");
  notice.className = `notice ${level}`;
  notice.textContent = text;
  document.getElementById("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), SHOWN_MS[level]);
  return notice;
}

document.getElementById("notices")?.addEventListener("click", ({ target }) => {
  target.closest(".notice")?.remove();
});
