/** What moderators have told the player, shown until it is acknowledged. */

import { api } from "../lib/api.js";
import { follow, load } from "../lib/connection.js";
import { button, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { readMarker } from "../lib/read-marker.js";
import { dateAndTime } from "../lib/time.js";
import { fromCode } from "../lib/words.js";

/** The other actions' names read well as they are. @type {Record<string, string>} */
const ACTIONS = {
  cancel_tournament: "Your tournament was cancelled",
  rename_tournament: "Your tournament was renamed",
  tokens_revoked: "Your devices were signed out",
  disqualify: "You were disqualified from a tournament",
};

/** @param {Api["Notification"]} item */
export function noticeInWords({ action = "", reason, until, outcome, tournament_name: name }) {
  if (action === "report_resolved") return `Your report was ${outcome}.`;
  const about = name ? `: \u2068${name}\u2069` : "";
  return `${ACTIONS[action] ?? fromCode(action)}${about}${until ? ` until ${dateAndTime(until)}` : ""}.${reason ? ` ${reason}` : ""}`;
}

/**
 * Follows the player's notifications, from the last that any of their devices dealt with.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @param {() => unknown} onNews
 * @param {(item: Api["Notification"]) => void} onEach
 */
export async function followNotices(element, signal, onNews, onEach) {
  /** @param {number} seq */
  const markRead = (seq) => api.put("/me/notifications/read", { seq });
  const markSeen = readMarker(markRead, signal);
  const { seq: read } = await load("/me/notifications/read", signal);
  /** The `seq` of each notice on show, earliest first. @type {Set<number>} */
  const waiting = new Set();
  let latest = read;
  // The marker covers everything before it, so it stops before the first unread notice.
  const markAllBut = (/** @type {number} */ done) =>
    markRead(([...waiting].find((seq) => seq !== done) ?? latest + 1) - 1);
  return follow("/me/notifications", read, signal, (page) => {
    page.notifications.forEach(onEach);
    for (const item of page.notifications.filter(({ type }) => type === "moderation")) {
      const acknowledge = async () => {
        await markAllBut(item.seq);
        waiting.delete(item.seq);
        notice.remove();
      };
      const notice = panel(
        "From the moderators",
        h("p", {}, noticeInWords(item)),
        button("Understood", acknowledge),
      );
      waiting.add(item.seq);
      element.append(notice);
    }
    latest = page.cursor;
    if (page.notifications.length && !waiting.size) markSeen(latest);
    return page.has_more || onNews();
  });
}
