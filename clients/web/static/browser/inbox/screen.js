/** The player's notifications, the latest first, at `#/inbox`. */

import { ensurePlayer } from "../account/identity.js";
import { api } from "../lib/api.js";
import { follow, load, persist } from "../lib/connection.js";
import { button, linkButton, page } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { readMarker } from "../lib/read-marker.js";
import { dateAndTime } from "../lib/time.js";
import { complain } from "../lib/toast.js";
import { loadCatalog } from "../start/catalog.js";
import { matchTitle } from "../start/matches.js";
import { addressOf, inWords } from "./words.js";

const ROWS_AT_A_TIME = 20;
const ITEMS_AT_A_TIME = 100;

/** A match's turns, or its messages, are one row: the latest. @param {Api["Notification"]} item */
const topicOf = ({ type, match, seq }) =>
  ["your_turn", "reminder", "message"].includes(type) ? `${type} ${match}` : String(seq);

/** @type {DrawScreen} */
export async function inboxScreen(signal) {
  await persist(() => ensurePlayer(), signal);
  const [me, read, matches, catalog] = await Promise.all([
    load("/me", signal),
    load("/me/notifications/read", signal),
    load("/matches", signal, { limit: 50 }),
    loadCatalog(signal),
  ]);
  const list = h("ul", "list links slot");
  const none = h("p", "muted", "Nothing has happened lately.");
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  // Notifications up to this `seq` are still to be fetched.
  let unloaded = me.notification_seq;

  /** @param {Api["Notification"]} item */
  function addRow(item) {
    const match = matches.results.find(({ id }) => id === item.match);
    const about = [
      match && h("small", "name", matchTitle(catalog, match, me.id)),
      h("small", {}, dateAndTime(item.at)),
    ];
    const content = [
      h("span", "grow", inWords(item), about),
      item.seq > read.seq && h("span", "badge", "New"),
    ];
    const href = addressOf(item);
    const row = h("li", {}, href ? h("a", { href }, content) : content);
    rows.set(topicOf(item), row);
    none.hidden = true;
    return row;
  }

  /** The feed runs forward, so this steps back through it, at least to what has been read. */
  async function showEarlier() {
    const wanted = rows.size + ROWS_AT_A_TIME;
    while (unloaded > 0 && (rows.size < wanted || unloaded > read.seq)) {
      const after = Math.max(0, unloaded - ITEMS_AT_A_TIME);
      const { notifications } = await load("/me/notifications", signal, { after });
      for (const item of notifications.filter(({ seq }) => seq <= unloaded).reverse()) {
        if (!rows.has(topicOf(item))) list.append(addRow(item));
      }
      // A gap at the start of a page means that everything earlier has been pruned.
      unloaded = notifications[0]?.seq === after + 1 ? after : 0;
    }
    more.hidden = !unloaded;
  }

  const more = button("Show more", async () => {
    const shown = list.children.length;
    await showEarlier();
    const next = /** @type {HTMLElement} */ (list.children[shown] ?? list);
    set(next, { tabindex: -1 }).focus();
  });
  const markRead = readMarker((seq) => api.put("/me/notifications/read", { seq }), signal);

  await showEarlier();
  if (me.notification_seq > read.seq) markRead(me.notification_seq);
  follow("/me/notifications", me.notification_seq, signal, ({ notifications, cursor }) => {
    for (const item of notifications) {
      rows.get(topicOf(item))?.remove();
      list.prepend(addRow(item));
    }
    if (notifications.length) markRead(cursor);
  }).catch(complain);
  return page(
    "Inbox",
    h("div", "panel stack", none, list, more),
    linkButton("Notification settings", "#/account/notifications"),
  );
}
