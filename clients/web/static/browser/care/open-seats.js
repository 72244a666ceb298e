/** For the host, in the waiting room: why each seat is open again. */

import { Items, loadMarker } from "../inbox/items.js";
import { inWords } from "../inbox/words.js";
import { h, redraw } from "../lib/dom.js";
import { complain } from "../lib/toast.js";

/** @param {AbortSignal} signal */
export function createOpenSeatNews(signal) {
  const element = h("div", { class: "slot", role: "status" });
  const items = new Items();
  /** By seat, the `seq` of the last news of it that is over. @type {Map<number, number>} */
  const filledAt = new Map();
  /** @type {Match | undefined} */
  let shown;
  let reading = Promise.resolve();

  function show() {
    const news = items.all.filter(({ match }) => match === shown?.id);
    const current = (shown?.seats ?? []).flatMap(({ seat, kind }) => {
      const item = news.find(({ open_seat }) => open_seat === seat);
      if (item && kind !== "open") filledAt.set(seat, item.seq);
      return item && item.seq !== filledAt.get(seat) ? [item] : [];
    });
    redraw(element, current, () => current.map((item) => h("p", {}, inWords(item))));
  }

  async function read() {
    await items.readOn(items.cursor || (await loadMarker(signal)), signal);
    show();
  }

  /** @param {Match} match */
  function draw(match) {
    const before = shown;
    shown = match;
    show();
    const opened = match.seats.some(({ seat, player }) => !player && before?.seats[seat].player);
    if (opened || !before) reading = reading.then(read).catch(complain);
  }
  return { element, draw };
}
