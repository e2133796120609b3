// Before iOS 15.4 there is no <dialog>, and a form does not say which button sent it.

let button = null;
addEventListener("click", ({ target }) => { button = target.closest("button"); }, { capture: true });
addEventListener("submit", (event) => {
  if (button?.form === event.target) Object.defineProperty(event, "submitter", { value: button });
  if (event.target.getAttribute("method") !== "dialog") return;
  event.preventDefault();
  event.target.closest("dialog").close();
}, { capture: true });

for (const dialog of document.querySelectorAll("dialog")) {
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });
  dialog.classList.add("imitated");
  dialog.setAttribute("role", "dialog");
  dialog.showModal = () => dialog.toggleAttribute("open", true);
  dialog.close = () => {
    if (!dialog.open) return;
    dialog.removeAttribute("open");
    dialog.dispatchEvent(new Event("close"));
  };
}
