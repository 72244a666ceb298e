/** What was typed on the screen, kept while the player is away at a provider. */

import { byId } from "../lib/dom.js";

/** @typedef {(string | boolean | null)[]} Draft */

const controls = () =>
  /** @type {NodeListOf<HTMLInputElement>} */ (
    byId("screen").querySelectorAll("form :is(input:not([type=password]), select, textarea)")
  );

/** @param {HTMLInputElement} control */
const entryOf = (control) =>
  ["checkbox", "radio"].includes(control.type) ? control.checked : control.value;

/**
 * Text that the screen itself filled in is left out, as it may be the name of who played then.
 * @returns {Draft}
 */
export const readDraft = () =>
  Array.from(controls(), (control) =>
    control.type === "text" && control.value === control.defaultValue ? null : entryOf(control),
  );

/** Types it again into the next screen that is drawn. @param {Draft} draft */
export function restoreDraft(draft) {
  if (!draft.length) return;
  const stop = () => observer.disconnect();
  const observer = new MutationObserver(() => {
    if (!controls().length) return;
    stop();
    draft.forEach(retype);
  });
  observer.observe(byId("screen"), { childList: true });
  addEventListener("hashchange", stop, { once: true });
}

/** @param {Draft[number]} entry @param {number} index */
function retype(entry, index) {
  const control = controls()[index]; // Found afresh, as one choice can change the fields after it.
  if (entry === null || !control) return;
  if (typeof entry !== typeof entryOf(control) || entry === entryOf(control)) return;
  if (typeof entry === "boolean") control.checked = entry;
  else control.value = entry;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}
