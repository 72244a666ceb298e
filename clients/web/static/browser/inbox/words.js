/** Notifications in words, and where each one leads. */

import { seatNewsInWords } from "../social/seat-news.js";
import { noticeInWords } from "../start/notices.js";
import { matchAddress } from "../start/seating.js";

/** @type {Record<Api["Notification"]["type"], string>} */
export const KINDS = {
  your_turn: "It is your turn",
  reminder: "Your time is running out",
  stood_in: "A bot takes your seat",
  invited: "You are invited",
  rematch_offered: "A rematch is offered",
  match_started: "A match starts",
  match_finished: "A match ends",
  match_stopped: "A match stops, or a seat changes",
  message: "Someone writes in the chat",
  friend_request: "Someone asks to be friends",
  friend_accepted: "A friend accepts",
  tournament_started: "A tournament starts",
  round_started: "A round starts",
  tournament_finished: "A tournament ends",
  tournament_cancelled: "A tournament is cancelled",
  tournament_removed: "Your entry is removed",
  moderation: "A moderator writes",
};

/** @type {Record<Api["Notification"]["type"], (item: Api["Notification"]) => Child>} */
const HAPPENED = {
  your_turn: () => "Your turn came",
  reminder: () => "Your time was running out",
  stood_in: () => "A bot took your seat",
  invited: () => "You were invited to a table",
  rematch_offered: () => "You were offered a rematch",
  match_started: () => "Your match started",
  match_finished: () => "Your match ended",
  match_stopped: (item) => seatNewsInWords(item) ?? `Your match was ${item.status}`,
  message: () => "Someone wrote in the chat",
  friend_request: () => "Someone asked to be your friend",
  friend_accepted: () => "Your friend request was accepted",
  tournament_started: () => "Your tournament started",
  round_started: ({ round }) => `Round ${round} started`,
  tournament_finished: ({ rank, out_of }) =>
    rank ? `You finished a tournament in place ${rank} of ${out_of}` : "Your tournament ended",
  tournament_cancelled: () => "Your tournament was cancelled",
  tournament_removed: () => "Your entry in a tournament was removed",
  moderation: (item) => ["From the moderators: ", noticeInWords(item)],
};

/** @param {Api["Notification"]} item */
export const inWords = (item) => HAPPENED[item.type](item);

/** Null where there is nothing to open. @param {Api["Notification"]} item */
export function addressOf({ type, match, tournament, reason }) {
  if (type === "moderation" || reason === "seat_filled" || reason === "seat_freed") return null;
  if (match) return matchAddress(match);
  return tournament ? `#/tournaments/${tournament}` : "#/friends";
}
