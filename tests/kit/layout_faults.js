// What is too small to touch or read, cut off, or on top of something else, one line for each.
(() => {
  const [LEAST_TARGET, LEAST_TEXT, SLACK] = [44, 12, 1.5];
  const TARGETS = "button, a[href], summary, select, input, textarea, [role=tab]";
  // These are meant to lie over the page, so each is compared only with itself.
  const LAYERS = ".notices, .overlay, .away, .note, .invitation, .word, .held, .unread, .avatar";

  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set();
  const label = (element) =>
    `${element.localName}.${element.className} "${(element.ariaLabel ?? element.textContent).slice(0, 40)}"`;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".spoken, svg");
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const layerOf = (element) =>
    ancestors(element).find((up) => up.matches(LAYERS) || getComputedStyle(up).position === "sticky");
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isInSentence = (link) =>
    getComputedStyle(link).display === "inline" &&
    [...link.parentNode.childNodes].some((node) => node instanceof Text && node.data.trim());

  /** The part of a box that shows. What scrolls, or ends in an ellipsis, is not a fault. */
  function inView(box, element) {
    let mayBeCut = false;
    for (const up of ancestors(element).slice(0, -2)) {
      const style = getComputedStyle(up);
      if (style.overflow !== "visible" && style.display !== "inline") {
        const part = common(box, up.getBoundingClientRect());
        mayBeCut ||= /auto|scroll/.test(style.overflow);
        mayBeCut ||= style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
        const isCut = Object.keys(part).some((side) => Math.abs(part[side] - box[side]) > SLACK);
        if (isCut && !mayBeCut) faults.add(`cut off: ${label(element)}`);
        box = part;
      }
      if (style.position === "fixed") break;
    }
    const shows = box.left < box.right && box.top < box.bottom;
    if (shows && (box.left < -SLACK || box.right > innerWidth + SLACK)) {
      faults.add(`off the screen: ${label(element)}`);
    }
    return { element, box, layer: layerOf(element) };
  }

  function findOverlaps(items) {
    items.forEach((a, index) => {
      for (const b of items.slice(index + 1)) {
        if (a.element === b.element || a.layer !== b.layer) continue;
        const { left, right, top, bottom } = common(a.box, b.box);
        if (right - left > SLACK && bottom - top > SLACK) {
          faults.add(`overlap: ${label(a.element)} and ${label(b.element)}`);
        }
      }
    });
  }

  const targets = [...root.querySelectorAll(TARGETS)]
    .filter((target) => isShown(target) && !target.dataset.card)
    .filter((target) => !(target.localName === "a" && isInSentence(target)))
    .map((target) => (target.matches("[type=checkbox], [type=radio]") && target.labels[0]) || target);
  for (const target of targets) {
    const { offsetWidth: width, offsetHeight: height } = target;
    if (Math.min(width, height) < LEAST_TARGET) {
      faults.add(`small target, ${width} by ${height}: ${label(target)}`);
    }
  }
  findOverlaps(targets.map((target) => inView(target.getBoundingClientRect(), target)));

  const lines = [];
  for (const element of [...root.querySelectorAll("*")].filter(isShown)) {
    const texts = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
    const after = getComputedStyle(element, "::after");
    const styles = [texts.length && getComputedStyle(element), /^"\w/.test(after.content) && after];
    for (const size of styles.filter(Boolean).map(({ fontSize }) => parseFloat(fontSize))) {
      if (size < LEAST_TEXT) faults.add(`small text, ${size} px: ${label(element)}`);
    }
    for (const text of texts) {
      const range = new Range();
      range.selectNode(text);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        // A line's box is taller than its letters.
        const box = { left, right, top: top + height / 6, bottom: bottom - height / 6 };
        lines.push(inView(box, element));
      }
    }
  }
  findOverlaps(lines);
  return [...faults];
})();
