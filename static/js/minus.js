// Scores on a touch screen: the number pad, and a button for the minus sign that it lacks.

const BOXES = "input[dir=ltr]";
const isScore = (box) => box.matches(BOXES) && box.form?.querySelector("[data-minus]");
let lastBox;

// A phone chooses its keyboard as a box takes the focus, which is after this.
document.addEventListener("pointerdown", () => {
  if (!matchMedia("(pointer: coarse)").matches) return;
  for (const box of [...document.querySelectorAll(BOXES)].filter(isScore)) box.inputMode = "numeric";
});

document.addEventListener("focusin", ({ target }) => {
  if (isScore(target)) lastBox = target;
});

document.addEventListener("click", ({ target }) => {
  if (!lastBox || target.closest("[data-minus]")?.form !== lastBox.form) return;
  const digits = lastBox.value.replace(/^[-−]/, "");
  lastBox.focus();
  lastBox.value = digits === lastBox.value ? `-${digits}` : digits;
  lastBox.setSelectionRange(lastBox.value.length, lastBox.value.length);
  lastBox.dispatchEvent(new Event("input", { bubbles: true }));
});
