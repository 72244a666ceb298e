/** The player's notifications, the latest first, at `#/inbox`. */

import { ensurePlayer } from "../account/identity.js";
import { api } from "../lib/api.js";
import { follow, load, persist } from "../lib/connection.js";
import { button, linkButton, page } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { readMarker } from "../lib/read-marker.js";
import { dateAndTime } from "../lib/time.js";
import { complain } from "../lib/toast.js";
import { dotted } from "../lib/words.js";
import { loadCatalog } from "../start/catalog.js";
import { matchTitle } from "../start/matches.js";
import { addressOf, inWords } from "./words.js";

const ROWS_AT_A_TIME = 20;
const ITEMS_AT_A_TIME = 100;

/**
 * A match's turns, reminders, nudges or messages are one row: the latest. So is a final place.
 * @param {Api["Notification"]} item
 */
function topicOf({ type, match, tournament, seq, nudged_by }) {
  if (type === "tournament_finished" || type === "place_changed") return `place ${tournament}`;
  return ["your_turn", "reminder", "message"].includes(type)
    ? `${nudged_by == null ? type : "nudge"} ${match}`
    : String(seq);
}

/** @param {Api["Notification"]} item */
const isFarewell = ({ type, away }) => type === "player_away" && away !== "timeout";

/** @param {Api["Notification"]} item */
const namesSomeone = ({ type, nudged_by, seat }) =>
  type === "invited" || (nudged_by ?? seat) != null;

/** @type {DrawScreen} */
export async function inboxScreen(signal) {
  await persist(() => ensurePlayer(), signal);
  const loadMatches = () => load("/matches", signal, { limit: 50 });
  const [me, read, matches, catalog] = await Promise.all([
    load("/me", signal),
    load("/me/notifications/read", signal),
    loadMatches(),
    loadCatalog(signal),
  ]);
  const list = h("ul", "list links slot");
  const none = h("p", "muted", "Nothing has happened lately.");
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  // Notifications up to this `seq` are still to be fetched.
  let unloaded = me.notification_seq;
  /** @type {number | undefined} */
  let oldest;

  /** The `seq` of the latest word that a seat was given up, by match and seat. */
  const givenUp = new Map();

  /**
   * An item names a seat, which a substitute may have taken since.
   * @param {Api["Notification"]} item @param {MatchSummary} [match]
   */
  function nameIn(item, match) {
    if (item.type === "invited") {
      const offered = match?.seats.find(({ substitute }) => substitute?.id === me.id);
      return offered?.player?.id === me.id ? undefined : offered?.player?.display_name;
    }
    const number = item.nudged_by ?? item.seat;
    if (number == null || !match) return undefined;
    const [{ player, away }, key] = [match.seats[number], `${match.id} ${number}`];
    if (givenUp.get(key) > item.seq) return undefined;
    if (!isFarewell(item)) return player?.display_name;
    givenUp.set(key, item.seq);
    return away === "left" || away === "removed" ? player?.display_name : undefined;
  }

  /** What is new stays above this, however many turns have been answered since. */
  const firstRead = () => list.querySelector(".read");

  /** @param {Api["Notification"]} item */
  function addRow(item) {
    const match = matches.results.find(({ id }) => id === item.match);
    // An item about a tournament names it in its own line.
    const title =
      !item.tournament &&
      (item.match_name ?? item.tournament_name ?? (match && matchTitle(catalog, match, me.id)));
    const isAnswered = item.type === "your_turn" && item.read && item.seq > read.seq;
    const about = [
      title && h("small", "name", h("bdi", {}, title)),
      h("small", {}, dotted(dateAndTime(item.at), isAnswered && "answered")),
    ];
    const content = [
      h("span", "grow", inWords(item, nameIn(item, match)), about),
      !item.read && h("span", "badge", "New"),
    ];
    const href = addressOf(item);
    const row = h("li", item.read ? "read" : "", href ? h("a", { href }, content) : content);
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
        if (rows.has(topicOf(item))) continue;
        list.insertBefore(addRow(item), item.read ? null : firstRead());
      }
      // Pruning leaves gaps, so only the oldest item says whether there is more before one.
      const isGap = after > 0 && notifications[0]?.seq !== after + 1;
      if (isGap) oldest ??= (await load("/me/notifications", signal)).notifications[0]?.seq;
      unloaded = isGap && !(oldest && oldest <= after) ? 0 : after;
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
  follow("/me/notifications", me.notification_seq, signal, async ({ notifications, cursor }) => {
    if (notifications.some(namesSomeone)) {
      matches.results = (await loadMatches()).results;
    }
    for (const item of notifications) {
      rows.get(topicOf(item))?.remove();
      list.insertBefore(addRow(item), item.read ? firstRead() : list.firstChild);
    }
    if (notifications.length) markRead(cursor);
  }).catch(complain);
  return page(
    "Inbox",
    h("div", "panel stack", none, list, more),
    linkButton("Notification settings", "#/account/notifications"),
  );
}
