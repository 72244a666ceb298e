/**
 * A tap or a key counts only on what the player saw. If a press changes what is under the finger,
 * be it a card, a button, a sheet or the screen, the rest of that double tap does nothing.
 * A busy page hears of a press late, so each is judged by its `timeStamp`, which is when it was made.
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
/** The press whose time ran out last, and when. @type {{press?: Press, at: number}} */
let expired = { at: 0 };
/** The tap whose click is still to come. @type {{madeAt: number, isStray: boolean} | undefined} */
let tap;
/** When each control appeared, or took on its present meaning. @type {WeakMap<Element, number>} */
const shownAt = new WeakMap();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {(() => void)[]} */
const waiting = [];

/** An element takes the stray taps, since a script that drives the page can see it and wait. */
const shield = h("div", {
  class: "shield",
  popover: "manual",
  onclick: () => {}, // Or a phone would hand the tap to the nearest button.
});
const changes = new MutationObserver(cover);

/** @param {number} x @param {number} y */
const controlAt = (x, y) => document.elementFromPoint(x, y)?.closest(CONTROL);

/** @param {MutationRecord[]} records */
function noteNewControls(records) {
  const now = performance.now();
  for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (!(node instanceof Element)) continue;
    for (const each of [node, ...node.querySelectorAll(CONTROL)]) {
      if (each.matches(CONTROL) && !shownAt.has(each)) shownAt.set(each, now);
    }
  }
}

/** Whether an event lands on something that was not yet there. @param {Event} event @param {number} madeAt */
const isUnseen = (event, madeAt) =>
  event.composedPath().some((each) => each instanceof Element && madeAt < (shownAt.get(each) ?? 0));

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

function expire() {
  expired = { press, at: performance.now() };
  end();
}

/** Takes up a press again, if its time had not run out when this was made. @param {Event} event */
function rewindTo({ timeStamp }) {
  if (timeStamp < expired.at) press ??= expired.press;
}

/** @param {number} ms */
function endIn(ms) {
  clearTimeout(timer);
  if (!press) return;
  timer = setTimeout(expire, Math.min(ms, press.at + LONGEST_RUN_MS - performance.now()));
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const { target, clientX: x, clientY: y, pointerType, timeStamp } = event;
  rewindTo(event);
  const stale = press?.isStale && press.spot;
  const isNear = !!stale && Math.max(Math.abs(x - stale.x), Math.abs(y - stale.y)) < stale.reach;
  tap = { madeAt: timeStamp, isStray: isNear || target === shield };
  if (target instanceof Element && !tap.isStray) {
    end();
    const reach = pointerType === "mouse" ? REACH.mouse : REACH.finger;
    const spot = { x, y, reach, control: controlAt(x, y) };
    press = { target, at: performance.now(), isStale: false, spot };
  } else cover();
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  endIn(LONGEST_RUN_MS);
}

/** A tap that does not count moves no focus and clicks nothing. @param {MouseEvent} event */
function judge(event) {
  if (!tap || !event.detail) return; // A key's click, or a script's.
  if (tap.isStray || isUnseen(event, tap.madeAt)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (event.type === "click") tap = undefined;
}

/** It was a scroll. */
function onPointerCancel() {
  tap = undefined;
  end();
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, repeat, target } = event;
  const activates = key === "Enter" || key === " ";
  if (!activates || !(target instanceof Element)) return end();
  rewindTo(event);
  const isOnButton = target.matches("a, button, summary");
  const isSecond = press && !press.spot && (press.isStale || !press.target.isConnected);
  const submits = key === "Enter" && target.matches("input");
  const isStray = repeat || isSecond || isUnseen(event, event.timeStamp);
  if ((isOnButton || submits) && isStray) event.preventDefault();
  else if (!isSecond) {
    shield.remove();
    press = { target, at: performance.now(), isStale: false };
  }
  endIn(DOUBLE_TAP_MS);
}

new MutationObserver(noteNewControls).observe(document.body, { subtree: true, childList: true });
addEventListener("pointerdown", onPointerDown, { capture: true });
addEventListener("pointercancel", onPointerCancel, { capture: true });
addEventListener("mousedown", judge, { capture: true });
addEventListener("click", judge, { capture: true });
addEventListener("keydown", onKeyDown, { capture: true });
for (const release of ["pointerup", "keyup"]) {
  addEventListener(release, () => endIn(DOUBLE_TAP_MS), { capture: true });
}

/** Says that an element's controls, though they stay, now mean something else. @param {Element} element */
export function settle(element) {
  queueMicrotask(() => shownAt.set(element, performance.now())); // Once the drawing is done.
  if (!press || !element.contains(press.target)) return;
  press.isStale = true;
  cover();
}

/** Acts now, or once Enter or Space can no longer be half of a double press. @param {() => void} act */
export function afterKeys(act) {
  if (press && !press.spot) waiting.push(act);
  else act();
}
