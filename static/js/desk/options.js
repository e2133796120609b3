// Shows only the settings that go with the chosen game and format.

function show() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const form = part.closest("form");
    const { when, is } = part.dataset;
    if (!form.elements[when]) continue;
    const fits = is.split(" ").includes(new FormData(form).get(when));
    part.hidden = !fits && !part.querySelector(".errorlist");
  }
}

// Four rounds suit a Swiss, and would cut a round robin short without a word.
document.addEventListener("change", ({ target }) => {
  if (target.name === "format") target.form.elements.rounds.value = "";
});

// From the first touch the format is the organiser's own, and a suggestion no longer replaces it.
for (const touch of ["click", "input"]) {
  document.addEventListener(touch, ({ target }) => {
    if (!target.matches("#shape :is(input, select)")) return;
    target.form.elements.suggested.value = "own";
    htmx.trigger("#evening", "htmx:abort");
  });
}

for (const change of ["change", "htmx:afterSettle"]) document.addEventListener(change, show);
addEventListener("pageshow", show);
show();
