/**
 * A tap or a key counts only on what the player saw. If a press changes what is under the finger,
 * be it a card, a button, a sheet or the screen, the rest of that double tap does nothing.
 */

import { h } from "./dom.js";

const DOUBLE_TAP_MS = 400;
/** Whoever taps on for this long has seen what they are tapping. */
const LONGEST_RUN_MS = 1000;
/** How far the second tap strays from the first, in pixels. */
const REACH = { mouse: 6, finger: 28 };
const CONTROL = "a, button, dialog, input, label, select, summary, textarea";

/**
 * The latest press: what it was on, and where unless it was a key's.
 * @typedef {{target: Element, at: number, isStale: boolean, spot?: Spot}} Press
 * @typedef {{x: number, y: number, reach: number, control: Element | null | undefined}} Spot
 * @type {Press | undefined}
 */
let press;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {(() => void)[]} */
const waiting = [];

/** An element takes the stray taps, since a script that drives the page can see it and wait. */
const shield = h("div", {
  class: "shield",
  popover: "manual",
  onmousedown: (event) => event.preventDefault(), // The focus stays where it is.
  onclick: () => {}, // Or a phone would hand the tap to the nearest button.
});
const changes = new MutationObserver(cover);

/** @param {number} x @param {number} y */
const controlAt = (x, y) => document.elementFromPoint(x, y)?.closest(CONTROL);

function cover() {
  if (!press?.spot) return;
  const { x, y, reach, control } = press.spot;
  press.isStale ||= controlAt(x, y) !== control;
  // Outside a modal dialog it would be inert.
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (!press.isStale || shield.parentNode === host) return;
  shield.style.cssText = `position: fixed; inset: ${y - reach}px auto auto ${x - reach}px; margin: 0;
    padding: ${reach}px; border: 0; opacity: 0; cursor: pointer; touch-action: manipulation`;
  host.append(shield);
  shield.showPopover?.();
}

function end() {
  press = undefined;
  changes.disconnect();
  shield.remove();
  for (const act of waiting.splice(0)) act();
}

/** @param {number} ms */
function endIn(ms) {
  clearTimeout(timer);
  if (press) timer = setTimeout(end, Math.min(ms, press.at + LONGEST_RUN_MS - performance.now()));
}

/** @param {PointerEvent} event */
function onPointerDown({ target, clientX: x, clientY: y, pointerType }) {
  if (target instanceof Element && target !== shield) {
    end();
    const reach = pointerType === "mouse" ? REACH.mouse : REACH.finger;
    const spot = { x, y, reach, control: controlAt(x, y) };
    press = { target, at: performance.now(), isStale: false, spot };
    changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  }
  endIn(LONGEST_RUN_MS);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, repeat, target } = event;
  const activates = key === "Enter" || key === " ";
  if (!activates || !(target instanceof Element)) return end();
  const isOnButton = target.matches("a, button, summary");
  const isSecond = press && !press.spot && (press.isStale || !press.target.isConnected);
  const submits = key === "Enter" && target.matches("input");
  if ((isOnButton || submits) && (repeat || isSecond)) event.preventDefault();
  else if (!isSecond) {
    shield.remove();
    press = { target, at: performance.now(), isStale: false };
  }
  endIn(DOUBLE_TAP_MS);
}

addEventListener("pointerdown", onPointerDown, { capture: true });
addEventListener("pointercancel", end, { capture: true }); // It was a scroll.
addEventListener("keydown", onKeyDown, { capture: true });
for (const release of ["pointerup", "keyup"]) {
  addEventListener(release, () => endIn(DOUBLE_TAP_MS), { capture: true });
}

/** Says that an element's controls, though they stay, now mean something else. @param {Element} element */
export function settle(element) {
  if (!press || !element.contains(press.target)) return;
  press.isStale = true;
  cover();
}

/** Acts now, or once Enter or Space can no longer be half of a double press. @param {() => void} act */
export function afterKeys(act) {
  if (press && !press.spot) waiting.push(act);
  else act();
}
