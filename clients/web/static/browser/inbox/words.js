/** Notifications in words, and where each one leads. */

import { h } from "../lib/dom.js";
import { fromCode } from "../lib/words.js";
import { seatNewsInWords } from "../social/seat-news.js";
import { noticeInWords } from "../start/notices.js";
import { matchAddress } from "../start/seating.js";
import { nameIn, tournamentLine } from "../tournaments/notices.js";

/** @type {Record<string, string>} */
const AWAY = {
  timeout: "ran out of time, so a bot stands in",
  left: "left, so a bot has their seat",
  removed: "was removed, so a bot has their seat",
};

/** @param {Api["Notification"]} item */
const aboutTournament = (item) => tournamentLine(item, nameIn(item));

/**
 * Each type's label in the settings, and its line in the inbox. `who` is whom the item is about.
 * @type {Record<Api["Notification"]["type"],
 *   [string, (item: Api["Notification"], who: Child) => Child]>}
 */
const WORDS = {
  your_turn: ["It is your turn", () => "Your turn came"],
  reminder: [
    "Your time is running out, or you are nudged",
    (item, who) =>
      item.nudged_by == null
        ? "Your time was running out"
        : [who ?? "A player", " nudged you to play"],
  ],
  stood_in: ["A bot takes your seat", () => "A bot took your seat"],
  player_away: [
    "A bot takes another player's seat",
    ({ away = "" }, who) => [who ?? "A player", ` ${AWAY[away] ?? AWAY.left}`],
  ],
  stop_proposed: [
    "Someone votes to end a match",
    (_, who) => [who ?? "A player", " voted to end the match"],
  ],
  invited: [
    "You are invited",
    (_, who) =>
      who ? ["You were invited to take over from ", who] : "You were invited to a table",
  ],
  rematch_offered: ["A rematch is offered", () => "You were offered a rematch"],
  match_started: ["A match starts", () => "Your match started"],
  match_finished: ["A match ends", () => "Your match ended"],
  match_stopped: [
    "A match stops, or a seat changes",
    (item) =>
      seatNewsInWords(item) ??
      `Your match was ${item.status}${item.reason === "agreed" ? " by agreement" : ""}`,
  ],
  message: ["Someone writes in the chat", () => "Someone wrote in the chat"],
  friend_request: ["Someone asks to be friends", () => "Someone asked to be your friend"],
  friend_accepted: ["A friend accepts", () => "Your friend request was accepted"],
  tournament_entered: ["You are entered in a new season", aboutTournament],
  tournament_started: ["A tournament starts", aboutTournament],
  round_started: ["A round starts", aboutTournament],
  rounds_moved: ["The dates of rounds move", aboutTournament],
  tournament_finished: ["A tournament ends", aboutTournament],
  place_changed: ["Your final place changes", aboutTournament],
  tournament_cancelled: ["A tournament is cancelled", aboutTournament],
  tournament_removed: ["Your entry is removed", aboutTournament],
  tournament_withdrawn: ["You are withdrawn from a tournament", aboutTournament],
  result_voided: ["A result of yours stops counting", aboutTournament],
  moderation: ["A moderator writes", (item) => ["From the moderators: ", noticeInWords(item)]],
};

/** @param {Api["Notification"]["type"]} type */
export const labelOf = (type) => WORDS[type]?.[0] ?? fromCode(type);

export const KIND_CHOICES = /** @type {(keyof typeof WORDS)[]} */ (Object.keys(WORDS)).map(
  (type) => /** @type {[typeof type, string]} */ ([type, labelOf(type)]),
);

/**
 * A later server may send a type that is not listed.
 * @param {Api["Notification"]} item @param {string} [name] Of the player whom it is about.
 */
export const inWords = (item, name) =>
  WORDS[item.type]?.[1](item, name && h("bdi", {}, name)) ?? fromCode(item.type);

/** Null where there is nothing to open. @param {Api["Notification"]} item */
export function addressOf({ type, match, tournament, reason }) {
  if (type === "moderation" || reason === "seat_filled" || reason === "seat_freed") return null;
  if (match) return matchAddress(match);
  if (tournament) return `#/tournaments/${tournament}`;
  return type === "friend_request" || type === "friend_accepted" ? "#/friends" : null;
}
