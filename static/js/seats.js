// Seating players without typing: tap a known name, or swap two seats.

const seats = [...document.querySelectorAll('[list="known-players"]')];
const offers = [...document.querySelectorAll("[data-sit]")];

function hideSeated() {
  for (const offer of offers) offer.hidden = seats.some((seat) => seat.value === offer.dataset.sit);
}

document.addEventListener("input", hideSeated);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-sit], [data-swap]");
  if (!button) return;
  if (button.dataset.swap) {
    const [one, another] = button.dataset.swap.split(" ").map((name) => button.form.elements[name]);
    [one.value, another.value] = [another.value, one.value];
  } else {
    const empty = seats.find((seat) => !seat.value);
    if (empty) empty.value = button.dataset.sit;
  }
  hideSeated();
});
hideSeated();
