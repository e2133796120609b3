// "Find my team" as one types. The form does the same on the server.

import { searchKey } from "../search.js";

function filter() {
  const field = document.getElementById("find");
  if (!field) return;
  const wanted = searchKey(field.value);
  const items = [...document.querySelectorAll(".pairings > li")];
  for (const item of items) {
    item.hidden = ![...item.querySelectorAll(".who bdi")].some((name) => searchKey(name.textContent).includes(wanted));
  }
  document.getElementById("nobody").hidden = items.some((item) => !item.hidden);
}

let searched = document.getElementById("find")?.value ?? "";

document.addEventListener("input", ({ target }) => {
  if (target.id !== "find") return;
  searched = target.value;
  filter();
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".find")) return;
  event.preventDefault();
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur(); // puts the keyboard away
});

document.addEventListener("kaboot:swapped", () => {
  const field = document.getElementById("find");
  if (!field || !searched) return;
  if (field.value !== searched) field.value = searched;
  filter();
});
