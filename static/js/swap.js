// Bringing parts of a page up to date. htmx and Idiomorph keep the nodes; this says what else stays.

/** A page's own tests of whether to leave an element as it is, given what would replace it. */
export const keepers = [];
const SET_BY_THE_READER = ["open", "data-typed", "aria-busy"];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function isEdited(field, fresh) {
  if (!field.matches("input, textarea") || field.name !== fresh.name) return false;
  if (!field.matches("[type=checkbox], [type=radio]")) return field.value !== field.defaultValue;
  return field.value === fresh.value && field.checked !== field.defaultChecked;
}

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed: (old, fresh) =>
    !(old instanceof Element) ||
    !(keepers.some((keeps) => keeps(old, fresh)) || isEdited(old, fresh) || old.isEqualNode(fresh)),
  beforeAttributeUpdated: (name) => !SET_BY_THE_READER.includes(name),
});

export function morph(old, fresh) {
  htmx.swap(old, fresh.outerHTML, { swapStyle: "morph", ignoreTitle: true }, { contextElement: document.body });
}

/** Each element of the fragment updates the one on the page with its id. */
export function swap(fragment) {
  for (const fresh of fragment.children) {
    const old = fresh.id && document.getElementById(fresh.id);
    if (old) morph(old, fresh);
  }
  document.dispatchEvent(new CustomEvent("kaboot:swapped"));
}
