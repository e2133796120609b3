// The dialog opens when htmx puts a panel in it: a table, an entry, or a question.

export const dialog = document.getElementById("dialog");

dialog.addEventListener("htmx:afterSwap", () => {
  if (!dialog.open) dialog.showModal();
  const title = dialog.querySelector("h1");
  title.tabIndex = -1;
  title.focus();
});
