// What axe-core does not measure. Each check gives a list of faults, in words.
() => {
  const TAP = 44;
  const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex='0']";

  const describe = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 130);
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  // What is open over the page is all that can be used until it closes.
  const inFront = () => document.querySelector(":modal, .menu[open], #more[open]") ?? document;
  const controls = () => [...inFront().querySelectorAll(CONTROLS)].filter(shown);

  function sideways() {
    const boxes = [document.documentElement, ...document.querySelectorAll(":modal")];
    return boxes
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => {
        const sticksOut = (element) => {
          const { left, right } = element.getBoundingClientRect();
          const clips = getComputedStyle(element).overflowX !== "visible";
          return left < 0 || right > innerWidth || (!clips && element.scrollWidth > element.clientWidth + 1);
        };
        const inside = [...box.querySelectorAll("body *:not(.scroll, .scroll *, .skip)")];
        const cause = inside.filter(shown).findLast(sticksOut) ?? box;
        return `scrolls sideways by ${box.scrollWidth - box.clientWidth} px: ${describe(cause)}`;
      });
  }

  const onlyHeard = (element) =>
    Boolean(element) && (getComputedStyle(element).clipPath !== "none" || onlyHeard(element.parentElement));

  function squeezed() {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const [range, faults] = [document.createRange(), []];
    while (texts.nextNode()) {
      const letters = texts.currentNode.data.trim().length;
      if (letters < 8) continue;
      range.selectNode(texts.currentNode);
      const lines = new Set([...range.getClientRects()].map((box) => box.top)).size;
      const { parentElement } = texts.currentNode;
      if (lines > Math.max(letters / 3, 4) && !onlyHeard(parentElement)) faults.push(parentElement);
    }
    return faults.map((element) => `squeezed to a few letters a line: ${describe(element)}`);
  }

  function inSentence(link) {
    const words = (node) => node.nodeType === Node.TEXT_NODE && /\p{L}/u.test(node.data);
    return getComputedStyle(link).display === "inline" && [...link.parentNode.childNodes].some(words);
  }

  function smallTargets() {
    return controls().flatMap((control) => {
      if (control.matches(".skip, [tabindex='0']") || inSentence(control)) return [];
      const label = control.matches("[type=checkbox], [type=radio]") && control.closest("label");
      const { width, height } = (label || control).getBoundingClientRect();
      if (Math.round(Math.min(width, height)) >= TAP) return [];
      return `a target of ${Math.round(width)} by ${Math.round(height)} px: ${describe(control)}`;
    });
  }

  function inSight(control) {
    return [...control.getClientRects()].some((box) => {
      const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
      const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
      const heights = [top + 2, (top + bottom) / 2, bottom - 2];
      return heights.some((y) => control.contains(document.elementFromPoint((left + right) / 2, y)));
    });
  }

  // Forwards and then backwards, since a bar may be pinned to either end of the screen.
  function hiddenFocus() {
    const stops = controls().filter((control) => !control.matches(":disabled"));
    document.activeElement.blur();
    return [...stops, ...stops.toReversed()].flatMap((control) => {
      control.focus();
      if (!shown(control)) return [];
      if (document.activeElement !== control) return `cannot be focused: ${describe(control)}`;
      if (getComputedStyle(control).outlineStyle === "none") return `no focus ring: ${describe(control)}`;
      return inSight(control) ? [] : `covered while focused: ${describe(control)}`;
    });
  }

  function unfold() {
    for (const fold of document.querySelectorAll("details:not(.menu, #more)")) fold.open = true;
  }

  window.audit = { sideways, squeezed, smallTargets, hiddenFocus, unfold };
};
