// Bringing the page up to date in place. Nodes are kept, and so are focus, caret and ticks.

const TEXT_FIELD = "input:not([type=hidden], [type=checkbox], [type=radio]), select";
const latest = new WeakMap();

/** A form in use is left alone: it must send what its typist saw, or a conflict would go unseen. */
function inUse(node) {
  if (!(node instanceof HTMLFormElement)) return false;
  const typing = node.contains(document.activeElement) && document.activeElement.matches(TEXT_FIELD);
  return typing || "typed" in node.dataset;
}

const mayHoldFormInUse = (node) => node.contains(document.activeElement) || node.querySelector("[data-typed]");

/** The answer to a save can arrive before an update that was rendered ahead of it. */
function isBehind(old, fresh) {
  const [was, now] = [old.dataset, fresh.dataset];
  return was.match === now.match && Number(now.revision) < Number(was.revision);
}

const idOf = (node) => node.getAttribute?.("id") ?? "";
const kindOf = (node) => node.nodeName + (node.getAttribute?.("name") ?? "");

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

function morphChildren(old, fresh) {
  const wanted = new Set([...fresh.childNodes].map(idOf));
  const named = new Map();
  const unnamed = {};
  for (const child of [...old.childNodes]) {
    const id = idOf(child);
    unnamed[kindOf(child)] ??= [];
    if (!id) unnamed[kindOf(child)].push(child);
    else if (wanted.has(id)) named.set(id, child);
  }
  const pairs = [...fresh.childNodes].map((child) => [
    idOf(child) ? named.get(idOf(child)) : unnamed[kindOf(child)]?.shift(),
    child,
  ]);
  const kept = new Set(pairs.map(([twin]) => twin));
  for (const child of [...old.childNodes]) if (!kept.has(child)) child.remove();
  // Moving a node takes its focus away, so everything else moves around the one that has it.
  let next = old.firstChild;
  for (const [twin, child] of pairs) {
    const node = twin ?? child.cloneNode(true);
    if (node === next || twin?.contains(document.activeElement)) next = node.nextSibling;
    else old.insertBefore(node, next);
    if (twin) morph(twin, child);
  }
}

export function morph(old, fresh) {
  if (inUse(old)) {
    latest.set(old, fresh);
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!isBehind(old, fresh) && (mayHoldFormInUse(old) || !old.isEqualNode(fresh))) {
    latest.delete(old);
    copyAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

/** Give a form what it missed while it was in use, whether or not it still has the focus. */
export function catchUp(form) {
  const fresh = latest.get(form);
  latest.delete(form);
  delete form.dataset.typed;
  form.querySelector(".trouble")?.remove();
  if (fresh) morphChildren(form, fresh);
  form.reset();
}

/** Show what the server made of a form, and keep what was missed for if its typist gives up. */
export function restate(form, fresh) {
  morphChildren(form, fresh);
}
