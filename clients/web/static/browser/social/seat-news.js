/** What became of an invitation or a seat, which the list of seats alone does not say. */

import { panel } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { matchAddress } from "../start/seating.js";

/** @type {Record<string, string>} */
const DECLINED_BECAUSE = {
  busy: "they are busy",
  later: "they would rather play later",
  too_fast: "the pace is too fast for them",
  too_slow: "the pace is too slow for them",
  rules: "they would like other rules",
};

/** Null for any other kind of news. @param {Api["Notification"]} item @param {string} [name] */
export function seatNewsInWords({ type, reason, status, decline_reason: why = "" }, name) {
  if (type !== "match_stopped") return null;
  const who = h("bdi", {}, name ?? "A player");
  const because = why in DECLINED_BECAUSE && `: ${DECLINED_BECAUSE[why]}`;
  if (reason === "declined") return [who, " declined your invitation", because, "."];
  if (reason === "left") return [who, " has left your table."];
  if (reason === "seat_filled") return ["A table that you were invited to did not wait for you."];
  if (reason !== "seat_freed") return null;
  return status === "waiting"
    ? ["You no longer have your seat at a waiting table."]
    : ["A table no longer keeps a seat for you."];
}

/** For the start page. A match's later news, such as its start, replaces what was said of it. */
export function createSeatNews() {
  const element = h("div", { class: "slot", role: "status" });
  /** @type {Map<string, HTMLElement>} */
  const lines = new Map();

  /** @param {Api["Notification"]} item */
  function hear(item) {
    if (!item.match || item.type === "message") return;
    const words = seatNewsInWords(item);
    const link = "open_seat" in item && h("a", { href: matchAddress(item.match) }, "Fill the seat");
    if (words) lines.set(item.match, h("p", {}, words, " ", link));
    else if (!lines.delete(item.match)) return;
    fill(element, lines.size > 0 && panel("Your tables", [...lines.values()]));
  }
  return { element, hear };
}
