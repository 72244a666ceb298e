/**
 * Playing by keyboard: arrows move along the hand or to the button below, and focus comes back
 * each turn.
 */

import { afterKeys } from "../lib/taps.js";

/** @param {HTMLElement} hand @param {AbortSignal} signal */
export function createHandKeys(hand, signal) {
  let usesKeys = false;
  let hadFocus = false;
  const choices = () => [...hand.querySelectorAll("button")].filter((button) => !button.disabled);
  const focusIsAdrift = () =>
    [hand, document.body, document.querySelector("main")].some(
      (place) => place === document.activeElement,
    );
  /** A closed sheet hands focus back to the button that opened it, which has no use for arrows. */
  const focusIsOnATool = () => !!document.activeElement?.matches(".board :is(button, a)");

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    usesKeys = true;
    const mayTakeKeys =
      focusIsAdrift() || hand.contains(document.activeElement) || focusIsOnATool();
    if (event.altKey || event.metaKey || !mayTakeKeys) return;
    if (event.key === "ArrowDown") hand.nextElementSibling?.querySelector("button")?.focus();
    const cards = choices();
    const at = cards.findIndex((card) => card.matches(":focus"));
    const next = {
      ArrowLeft: Math.max(at, 0) - 1,
      ArrowRight: (at + 1) % cards.length,
      Home: 0,
      End: -1,
    }[event.key];
    if (next === undefined || !cards.length) return;
    event.preventDefault();
    cards.at(next)?.focus();
  }
  addEventListener("keydown", onKey, { signal });
  addEventListener(
    "pointerdown",
    () => {
      usesKeys = false;
    },
    { signal },
  );

  function focusFirstCard() {
    if (document.activeElement === hand) choices()[0]?.focus({ preventScroll: true });
  }

  return {
    beforeChange() {
      hadFocus = hand.contains(document.activeElement);
    },
    /** A card that is played or disabled would drop the focus, and a screen reader's place. */
    afterChange() {
      if (choices().some((card) => card.matches(":focus"))) return;
      if (!hadFocus && !(usesKeys && focusIsAdrift())) return;
      hand.focus({ preventScroll: true });
      if (usesKeys) afterKeys(focusFirstCard);
    },
  };
}
