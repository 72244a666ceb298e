/** The notifications that a screen holds, which of them are new, and the read marker. */

import { api } from "../lib/api.js";
import { load } from "../lib/connection.js";
import { attention } from "../lib/read-marker.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {Api["Notification"]} Item */

const DISMISSALS_KEPT = 200;

/** @param {AbortSignal} signal */
export const loadMarker = async (signal) => (await load("/me/notifications/read", signal)).seq;

/** @param {number} seq */
export const markRead = (seq) => api.put("/me/notifications/read", { seq });

/** The marker cannot pass one item alone, so the device keeps those. @returns {string[]} */
const dismissed = () => recall("dismissed") ?? [];

/** Its time tells it from another player's, and from one lost in a restore. @param {Item} item */
const keyOf = ({ seq, at }) => `${seq} ${at}`;

/** @param {Item[]} items */
export const dismiss = (items) =>
  remember("dismissed", [...items.map(keyOf), ...dismissed()].slice(0, DISMISSALS_KEPT));

/** @param {Item} item */
export const isInvitation = ({ type }) => type === "invited" || type === "rematch_offered";

/** Whether the player has yet to see it in the inbox, dismiss it or act on it. @param {Item} item */
export function isNew(item) {
  const { type, table } = item;
  if (item.read || dismissed().includes(keyOf(item))) return false;
  if (isInvitation(item)) return !!table?.invited;
  if (type === "match_started" && item.tournament_name) return false; // Its round is the news.
  // Among bots alone, a match starts and ends by the player's own hand.
  return !(type === "match_started" || type === "match_finished") || !!table?.players.length;
}

/**
 * A match's turns, reminders, nudges or messages are one topic. So are a tournament's starts, and
 * its final places.
 * @param {Item} item
 */
export function topicOf({ type, match, tournament, seq, nudged_by }) {
  if (type === "tournament_finished" || type === "place_changed") return `place ${tournament}`;
  if (type === "tournament_started" || type === "round_started") return `start ${tournament}`;
  return ["your_turn", "reminder", "message"].includes(type)
    ? `${nudged_by == null ? type : "nudge"} ${match}`
    : String(seq);
}

/** The latest item of each topic. */
export class Items {
  /** @type {Map<string, Item>} */
  #latest = new Map();
  /** The `seq` up to which the feed has been read. */
  cursor = 0;

  /** What these say of a table or a person is newer than what is held. @param {Item[]} items */
  add(items) {
    const tables = new Map(
      items.map(({ match, table, match_name }) => [match, { table, match_name }]),
    );
    const people = new Map(items.map(({ other_player }) => [other_player?.id, other_player]));
    for (const held of this.#latest.values()) {
      Object.assign(held, tables.get(held.match));
      held.other_player = people.get(held.other_player?.id) ?? held.other_player;
    }
    for (const item of items) {
      const held = this.#latest.get(topicOf(item));
      if (!held || held.seq <= item.seq) this.#latest.set(topicOf(item), item);
    }
  }

  /** @param {{notifications: Item[], cursor: number}} page */
  take({ notifications, cursor }) {
    this.add(notifications);
    this.cursor = cursor;
  }

  /** Reads to the end of the feed. @param {number} after @param {AbortSignal} signal */
  async readOn(after, signal) {
    const page = await load("/me/notifications", signal, { after });
    this.take(page);
    if (page.has_more) await this.readOn(page.cursor, signal);
  }

  /** The latest first. */
  get all() {
    return [...this.#latest.values()].sort((a, b) => b.seq - a.seq);
  }
}

/**
 * The feed repeats no item whose names or read mark have changed, so a screen reads it again then.
 * @param {() => Promise<unknown>} reread @param {AbortSignal} signal
 */
export function onReturn(reread, signal) {
  attention(() => document.hidden || reread().catch(console.warn), signal);
}
