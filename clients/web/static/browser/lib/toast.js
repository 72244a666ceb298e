/** Brief messages, and errors in words. */

import { Problem } from "./api.js";
import { byId, fill, h } from "./dom.js";

/**
 * Sentences for players, in place of API details that mention routes and turn numbers.
 * @type {Record<string, string>}
 */
const FOR_PLAYERS = {
  account_required: "That needs an account. Sign up first.",
  cannot_return: "A bot has your seat for good.",
  insufficient_scope: "This device may not do that. Sign in again with your password.",
  no_email: "There is no address to verify. Add one first.",
  not_your_turn: "It is not your turn.",
  rated_table: "Seats at a rated table are given out by Quick match only.",
  turn_over: "That turn has already been played.",
};

/** @typedef {(field: string) => string | null | undefined} LabelOf */

/** @param {Child} message */
export function toast(message) {
  const element = h("p", "toast", message);
  // Everything behind a modal dialog is inert, and so would go unannounced.
  fill(document.querySelector("dialog[open] .notices") ?? byId("toasts"), element);
  setTimeout(() => element.remove(), 6000);
}

/** A toast is about the screen that it came on, so following a link leaves it behind. */
export function dropToastsOnLeaving() {
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href]")) fill(byId("toasts"));
  });
}

/**
 * What went wrong, in words. Anything but a `Problem` is a bug, and is thrown on.
 * @param {unknown} error
 * @param {LabelOf} [labelOf] The API's names for fields are never shown.
 */
export function explain(error, labelOf) {
  if (!(error instanceof Problem)) throw error;
  /** A sentence may name another field, which lies beside its own. @param {string} words */
  const plain = (words, field = "") =>
    words.replace(/`(\w+)`/g, (_, name) => {
      const label = labelOf?.(field.replace(/\w*$/, name));
      return label ? `“${label}”` : name.replaceAll("_", " ");
    });
  const fields = error.errors.map(({ field, detail }) => {
    const label = labelOf?.(field)?.replace(" (optional)", "");
    return plain(label ? `${label}: ${detail}` : detail, field);
  });
  return [...new Set(fields)].join(" ") || plain(FOR_PLAYERS[error.code] ?? error.message);
}

/**
 * Tells of a failure, unless it is only that the screen was left, or a suspension, which gets a
 * screen of its own.
 * @param {unknown} error @param {LabelOf} [labelOf]
 */
export function complain(error, labelOf) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (error instanceof Problem && error.code === "suspended") return;
  toast(explain(error, labelOf));
}
