/** For the host, in the waiting room: why each seat is open again. */

import { load } from "../lib/connection.js";
import { h, redraw } from "../lib/dom.js";
import { complain } from "../lib/toast.js";
import { seatNewsInWords } from "../social/seat-news.js";

/** @param {AbortSignal} signal */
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
