// Seating players without typing: tap a known name, or swap two seats.

const seats = [...document.querySelectorAll('[list="known-players"]')];
const offers = [...document.querySelectorAll("[data-sit]")];

function showSeated() {
  for (const offer of offers) offer.hidden = seats.some((seat) => seat.value === offer.dataset.sit);
  for (const seat of seats) {
    const dealer = seat.form.querySelector(`[name=dealer][value="${seat.name.replace("seat", "")}"] + bdi`);
    if (dealer) dealer.textContent = seat.value.trim() || seat.labels[0].textContent;
  }
}

document.addEventListener("input", showSeated);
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
  showSeated();
});
showSeated();
