/** The match in sentences, for the line above the hand and for screen readers. */

import { cardName, SUITS } from "../cards/cards.js";
import { nothingFor } from "../lib/kinds.js";
import { count, figure, listed } from "../lib/words.js";
import { isElsewhere } from "./advance.js";
import { extrasInWords, haul } from "./haul.js";
import {
  does,
  isDuplicate,
  isSet,
  namesOf,
  sideName,
  sideNames,
  sides,
  winnersOf,
} from "./names.js";
import { passQuestion } from "./passing.js";

/** @param {Match | MatchSummary} match */
export function outcome(match) {
  if (!match.result || match.status !== "finished") return `The match was ${match.status}`;
  if (isDuplicate(match)) return "Every hand is played";
  const winners = winnersOf(match);
  if (winners.length) return `${sideNames(match, winners)} won`;
  return match.tournament_places ? "The table has no winner" : "A bot played the winning seat";
}

/** @param {Match} match */
export const totalsInWords = (match) =>
  listed(sides(match).map(({ seat, total }) => `${sideName(match, seat)} ${figure(total)}`));

/** Who landed on the target. @param {Match} match @param {{resets: number[], totals: number[]}} scored */
export const resetsInWords = (match, { resets, totals }) =>
  resets.length
    ? `${sideNames(match, resets)} landed on ${match.rules.target} and dropped to ${totals[resets[0]]}.`
    : "";

/** Why the server plays the rest, given its first card. @param {Match} match @param {Api["CardPlayedEvent"]} event */
export const playingOutInWords = (match, { played_out, seat }) =>
  played_out === "claimed" ? `${does(match, seat, "claim")} the rest` : "Skipping empty tricks";

/** @param {Match} match Just after a card that the server played out. */
const isFirstPlayedOut = ({ hand }) =>
  hand?.trick?.cards.length === 1 && !hand.tricks.at(-1)?.played_out;

/** @param {Match} match @param {Api["Prompt"]} prompt @param {string[]} picks */
function question(match, prompt, picks) {
  const led = match.hand?.trick?.cards[0];
  if (prompt.type === "pass") return passQuestion(match, prompt, picks);
  if (prompt.type === "play") return led ? `Your turn: ${SUITS[led[1]]} led` : "Your turn to lead";
  if (prompt.type === "moon") return "Choose how your moon scores";
  return nothingFor(prompt);
}

/** What the match is waiting for. @param {Match} match @param {string[]} picks For a pass. */
export function situation(match, picks = []) {
  const { hand, you, status } = match;
  if (status === "paused") {
    return match.pause_reason === "moderator"
      ? "A moderator has paused the match"
      : "Paused until someone returns";
  }
  if (status !== "active" || !hand) return outcome(match);
  if (you && match.seats[you.seat].away) return "A bot is playing your seat";
  if (you?.prompt) return question(match, you.prompt, picks);
  if (you?.waiting.slice(1).includes(hand.number)) return `Your turn, after hand ${you.waiting[0]}`;
  const others = hand.waiting_for.filter((seat) => seat !== you?.seat);
  if (others.length > 2) return `Waiting for ${others.length} players`;
  return others.length ? `Waiting for ${namesOf(match, others)}` : "";
}

/** What a bot did because the viewer ran out of time, if it did. @param {Match} match @param {MatchEvent} event */
export function timeoutInWords(match, event) {
  if (!("by" in event) || event.by !== "clock" || event.seat !== match.you?.seat) return "";
  if (isSet(match)) return "Your time ran out, so a bot moved in each hand that waited for you.";
  switch (event.type) {
    case "cards_passed":
      return "Your time ran out, so a bot passed for you.";
    case "card_played":
      return `Your time ran out, so a bot played the ${cardName(event.card)} for you.`;
    case "hand_scored":
      return "Your time ran out, so a bot chose how your moon scores.";
    default:
      return nothingFor(event);
  }
}

/**
 * What an event did, given the match just after it. Of a set's other hands, only the end is told.
 * @param {Match} match
 * @param {MatchEvent} event
 */
export function narrate(match, event) {
  const isEnd = event.type === "moon_shot" || event.type === "hand_scored";
  if (isElsewhere(match, event) && !isEnd) return "";
  const which = isEnd && isSet(match) ? `Hand ${event.hand}: ` : "";
  switch (event.type) {
    case "hand_dealt":
      return `Hand ${event.hand} is dealt.`;
    case "passes_received":
      return event.cards ? `You receive the ${listed(event.cards.map(cardName))}.` : "";
    case "card_played":
      if (!event.played_out)
        return `${does(match, event.seat, "play")} the ${cardName(event.card)}.`;
      return isFirstPlayedOut(match) ? `${playingOutInWords(match, event)}.` : "";
    case "trick_ended": {
      if (!match.hand || match.hand.tricks.at(-1)?.played_out) return "";
      if (event.winner === null) return "The led suit is cancelled, so the trick is held over.";
      const taken = haul(match.rules, match.hand, event.trick - 1);
      return `${does(match, event.winner, "take")} the trick${extrasInWords(taken)}${taken.points ? `: ${count(taken.points, "point")}` : ""}.`;
    }
    case "moon_shot":
      return `${which}${sideName(match, event.seat)} shot the moon!`;
    case "hand_scored":
      return which + `${resetsInWords(match, event)} Totals: ${totalsInWords(match)}.`.trim();
    case "cards_passed":
      return "";
    default:
      return nothingFor(event);
  }
}
