// Replacing parts of a page without disturbing whoever is using them.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function isEdited(field) {
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  if (field.matches("select")) return field.selectedIndex > 0 && !field.selectedOptions[0].defaultSelected;
  return field.value !== field.defaultValue;
}

/** Anything with an id keeps its focus, its scrolling, what was typed in it, and being open. */
function replace(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const kept = [old, ...old.querySelectorAll("[id]")].map((was) => [was, was.scrollTop, was.scrollLeft]);
  old.replaceWith(fresh);
  for (const [was, top, left] of kept) {
    const now = document.getElementById(was.id);
    if (!now) continue;
    if (was.matches("details")) now.open = was.open;
    if (was.matches("input:not([type=hidden], [type=file]), select, textarea") && isEdited(was)) {
      Object.assign(now, { value: was.value, checked: was.checked });
    }
    if (top || left) now.scrollTo(left, top);
  }
  const href = focused?.getAttribute("href");
  const twin = focused?.id
    ? document.getElementById(focused.id)
    : href && fresh.querySelector(`[href="${CSS.escape(href)}"]`);
  if (twin) {
    twin.focus({ preventScroll: true });
    if (focused.selectionStart != null) twin.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  window.htmx?.process(fresh);
}

/** Each element of the fragment replaces the one on the page with its id. */
export function swap(fragment) {
  for (const fresh of [...fragment.children]) {
    const old = fresh.id && document.getElementById(fresh.id);
    if (old) replace(old, fresh);
  }
  document.dispatchEvent(new CustomEvent("kaboot:swapped"));
}
