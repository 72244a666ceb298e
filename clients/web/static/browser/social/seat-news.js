/** What became of an invitation or a seat, which the list of seats alone does not say. */

import { load } from "../lib/connection.js";
import { panel } from "../lib/controls.js";
import { fill, h, redraw } from "../lib/dom.js";
import { complain } from "../lib/toast.js";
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
export function seatNewsInWords({ type, reason, decline_reason: why = "" }, name) {
  if (type !== "match_stopped") return null;
  const who = h("bdi", {}, name ?? "A player");
  const because = why in DECLINED_BECAUSE && `: ${DECLINED_BECAUSE[why]}`;
  if (reason === "declined") return [who, " declined your invitation", because, "."];
  if (reason === "left") return [who, " has left your table."];
  if (reason === "seat_filled") return ["A table that you were invited to did not wait for you."];
  if (reason === "seat_freed") return ["You no longer have your seat at a waiting table."];
  return null;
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

/** For the host, in the waiting room: why each seat is open again. @param {AbortSignal} signal */
export function createOpenSeatNews(signal) {
  const element = h("div", { class: "slot", role: "status" });
  /** The name of each seat's last player. @type {Map<number, string>} */
  const names = new Map();
  /** @type {Map<number, HTMLElement>} */
  const lines = new Map();
  /** @type {Match | undefined} */
  let shown;
  /** @type {number | undefined} */
  let cursor;
  let reading = Promise.resolve();

  function show() {
    for (const { seat, kind } of shown?.seats ?? []) if (kind !== "open") lines.delete(seat);
    const all = [...lines.values()];
    const facts = all.map((line) => line.textContent);
    redraw(element, facts, () => all);
  }

  async function read() {
    cursor ??= (await load("/me/notifications/read", signal)).seq;
    const page = await load("/me/notifications", signal, { after: cursor });
    cursor = page.cursor;
    for (const item of page.notifications) {
      if (item.match !== shown?.id || item.open_seat === undefined) continue;
      lines.set(item.open_seat, h("p", {}, seatNewsInWords(item, names.get(item.open_seat))));
    }
    if (page.has_more) await read();
    else show();
  }

  /** @param {Match} match */
  function draw(match) {
    const before = shown;
    shown = match;
    for (const { seat, player } of match.seats) if (player) names.set(seat, player.display_name);
    show();
    const opened = match.seats.some(({ seat, player }) => !player && before?.seats[seat].player);
    if (opened || !before) reading = reading.then(read).catch(complain);
  }
  return { element, draw };
}
