/** Notifications in words, and where each one leads. */

import { h } from "../lib/dom.js";
import { dateAndTime } from "../lib/time.js";
import { fromCode } from "../lib/words.js";
import { matchAddress } from "../start/seating.js";
import { aboutTournament } from "./tournaments.js";

/** @typedef {Api["Notification"]} Item */

/** A whole sentence, with elements in it. @param {TemplateStringsArray} parts @param {Child[]} values */
const say = (parts, ...values) => parts.map((part, index) => [part, values[index]]);

/** @param {Api["Player"] | null | undefined} player */
const named = (player) => player && h("bdi", {}, player.display_name);

/** @type {Record<string, string>} */
const DECLINED_BECAUSE = {
  busy: "they are busy",
  later: "they would rather play later",
  too_fast: "the pace is too fast for them",
  too_slow: "the pace is too slow for them",
  rules: "they would like other rules",
};

/** The other actions' names read well as they are. @type {Record<string, string>} */
const ACTIONS = {
  cancel_tournament: "Your tournament was cancelled",
  rename_tournament: "Your tournament was renamed",
  tokens_revoked: "Your devices were signed out",
  disqualify: "You were disqualified from a tournament",
};

/** @param {Item} item */
export function moderatorsWords({ action = "", reason, until, outcome, tournament_name: name }) {
  if (action === "report_resolved") return `Your report was ${outcome}.`;
  const about = name ? `: \u2068${name}\u2069` : "";
  return `${ACTIONS[action] ?? fromCode(action)}${about}${until ? ` until ${dateAndTime(until)}` : ""}.${reason ? ` ${reason}` : ""}`;
}

/** @param {Item} item */
function invited({ other_player, table }) {
  const [host, leaver] = [named(other_player), named(table?.replaces)];
  if (leaver && host) return say`You were invited to take over from ${leaver}, by ${host}`;
  if (leaver) return say`You were invited to take over from ${leaver}`;
  return host ? say`You were invited to a table by ${host}` : "You were invited to a table";
}

/** @param {Item} item @param {Child} who */
function playerAway({ away }, who) {
  if (away === "timeout") return say`${who} ran out of time, so a bot stands in`;
  if (away === "removed") return say`${who} was removed, so a bot has their seat`;
  return say`${who} left, so a bot has their seat`;
}

/** Whether a `match_stopped` is about one seat, while the match goes on. @param {Item} item */
export const isSeatNews = ({ type, reason = "" }) =>
  type === "match_stopped" && ["declined", "left", "seat_filled", "seat_freed"].includes(reason);

/** @param {Item} item @param {Child} who */
function stopped({ reason, status, other_player, decline_reason = "" }, who) {
  const [host, because] = [named(other_player), DECLINED_BECAUSE[decline_reason]];
  switch (reason) {
    case "declined":
      return because
        ? say`${who} declined your invitation: ${because}.`
        : say`${who} declined your invitation.`;
    case "left":
      return say`${who} has left your table.`;
    case "seat_filled":
      return host
        ? say`The table of ${host} did not wait for you.`
        : "A table that you were invited to did not wait for you.";
    case "seat_freed":
      return host
        ? say`The table of ${host} no longer keeps a seat for you.`
        : "A table no longer keeps a seat for you.";
    case "agreed":
      return `Your match was ${status} by agreement`;
    default:
      return `Your match was ${status}`;
  }
}

/**
 * Each type's label in the settings, and its line in the inbox. `who` is whom the item is about.
 * @type {Record<Item["type"], [string, (item: Item, who: Child) => Child]>}
 */
const WORDS = {
  your_turn: ["It is your turn", () => "Your turn came"],
  reminder: [
    "Your time is running out, or you are nudged",
    (item, who) =>
      item.nudged_by == null ? "Your time was running out" : say`${who} nudged you to play`,
  ],
  stood_in: ["A bot takes your seat", () => "A bot took your seat"],
  player_away: ["A bot takes another player's seat", playerAway],
  stop_proposed: ["Someone votes to end a match", (_, who) => say`${who} voted to end the match`],
  invited: ["You are invited", invited],
  rematch_offered: ["A rematch is offered", (_, who) => say`${who} offered you a rematch`],
  match_started: ["A match starts", () => "Your match started"],
  match_finished: ["A match ends", () => "Your match ended"],
  match_stopped: ["A match stops, or a seat changes", stopped],
  message: ["Someone writes in the chat", (_, who) => say`${who} wrote in the chat`],
  friend_request: ["Someone asks to be friends", (_, who) => say`${who} asked to be your friend`],
  friend_accepted: ["A friend accepts", (_, who) => say`${who} accepted your friend request`],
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
  moderation: ["A moderator writes", (item) => `From the moderators: ${moderatorsWords(item)}`],
};

/** @param {Api["Notification"]["type"]} type */
export const labelOf = (type) => WORDS[type]?.[0] ?? fromCode(type);

export const KIND_CHOICES = /** @type {(keyof typeof WORDS)[]} */ (Object.keys(WORDS)).map(
  (type) => /** @type {[typeof type, string]} */ ([type, labelOf(type)]),
);

/** A later server may send a type that is not listed. @param {Item} item */
export const inWords = (item) =>
  WORDS[item.type]?.[1](item, named(item.other_player) ?? "A player") ?? fromCode(item.type);

/** Null where there is nothing that the player may open. @param {Item} item */
export function addressOf({ type, match, table, tournament, may_open_tournament, reason }) {
  if (type === "moderation" || reason === "seat_filled" || reason === "seat_freed") return null;
  if (match && table) return matchAddress(match);
  if (may_open_tournament) return `#/tournaments/${tournament}`;
  return type === "friend_request" || type === "friend_accepted" ? "#/friends" : null;
}
