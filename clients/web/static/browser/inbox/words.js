/** Notifications in words, and where each one leads. */

import { fromCode } from "../lib/words.js";
import { seatNewsInWords } from "../social/seat-news.js";
import { noticeInWords } from "../start/notices.js";
import { matchAddress } from "../start/seating.js";

/**
 * Each type's label in the settings, and its line in the inbox.
 * @type {Record<Api["Notification"]["type"], [string, (item: Api["Notification"]) => Child]>}
 */
const WORDS = {
  your_turn: ["It is your turn", () => "Your turn came"],
  reminder: ["Your time is running out", () => "Your time was running out"],
  stood_in: ["A bot takes your seat", () => "A bot took your seat"],
  invited: ["You are invited", () => "You were invited to a table"],
  rematch_offered: ["A rematch is offered", () => "You were offered a rematch"],
  match_started: ["A match starts", () => "Your match started"],
  match_finished: ["A match ends", () => "Your match ended"],
  match_stopped: [
    "A match stops, or a seat changes",
    (item) => seatNewsInWords(item) ?? `Your match was ${item.status}`,
  ],
  message: ["Someone writes in the chat", () => "Someone wrote in the chat"],
  friend_request: ["Someone asks to be friends", () => "Someone asked to be your friend"],
  friend_accepted: ["A friend accepts", () => "Your friend request was accepted"],
  tournament_started: ["A tournament starts", () => "Your tournament started"],
  round_started: ["A round starts", ({ round }) => `Round ${round} started`],
  tournament_finished: [
    "A tournament ends",
    ({ rank, out_of }) =>
      rank ? `You finished a tournament in place ${rank} of ${out_of}` : "Your tournament ended",
  ],
  tournament_cancelled: ["A tournament is cancelled", () => "Your tournament was cancelled"],
  tournament_removed: ["Your entry is removed", () => "Your entry in a tournament was removed"],
  moderation: ["A moderator writes", (item) => ["From the moderators: ", noticeInWords(item)]],
};

/** @param {Api["Notification"]["type"]} type */
export const labelOf = (type) => WORDS[type]?.[0] ?? fromCode(type);

export const KIND_CHOICES = /** @type {(keyof typeof WORDS)[]} */ (Object.keys(WORDS)).map(
  (type) => /** @type {[typeof type, string]} */ ([type, labelOf(type)]),
);

/** A later server may send a type that is not listed. @param {Api["Notification"]} item */
export const inWords = (item) => WORDS[item.type]?.[1](item) ?? fromCode(item.type);

/** Null where there is nothing to open. @param {Api["Notification"]} item */
export function addressOf({ type, match, tournament, reason }) {
  if (type === "moderation" || reason === "seat_filled" || reason === "seat_freed") return null;
  if (match) return matchAddress(match);
  if (tournament) return `#/tournaments/${tournament}`;
  return type === "friend_request" || type === "friend_accepted" ? "#/friends" : null;
}
