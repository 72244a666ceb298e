/** A run of events in a few sentences, for someone who did not see them happen. */

import { cardName } from "../cards/cards.js";
import { h } from "../lib/dom.js";
import { count, listed } from "../lib/words.js";
import { nameOf, namesOf, sideName } from "../table/names.js";
import { isFormer } from "./history.js";

/** More cards or hands than this are counted, and not named. */
const MOST_NAMED = 3;

/** Who may move for a player, by an event's `by`. @type {Record<string, string>} */
const DEPUTIES = {
  clock: "Your time ran out, so a bot",
  bot: "While you were away, a stand-in",
  plan: "Your plan",
};

/** @param {string[]} lines @param {string} label */
export const sentences = (lines, label) =>
  lines.length > 0 &&
  h(
    "ul",
    { class: "lines", "aria-label": label },
    lines.map((line) => h("li", {}, line)),
  );

/** "hand 3" or "hands 1, 2 and 5". @param {number[]} numbers */
function handsInWords(numbers) {
  const each = [...new Set(numbers)].sort((a, b) => a - b);
  if (each.length === 1) return `hand ${each[0]}`;
  const isRun = each.length > 2 && each[each.length - 1] - each[0] === each.length - 1;
  return `hands ${isRun ? `${each[0]} to ${each.at(-1)}` : listed(each.map(String))}`;
}

/**
 * Who made the viewer's move: "player", or a key of `DEPUTIES`. Null for any other event.
 * @param {Match} match @param {MatchEvent} event
 */
function moverOf({ you }, event) {
  if (!("by" in event) || !you || event.seat !== you.seat || isFormer(event, you.seat)) return null;
  if (event.type !== "card_played") return event.by;
  if (event.played_out) return null;
  return event.planned ? "plan" : event.by;
}

/**
 * One hand's events since the viewer last moved in it themselves.
 * @param {Match} match @param {MatchEvent[]} events
 */
export function sinceOwnMove(match, events) {
  const own = events.filter((event) => "hand" in event && event.hand === match.hand?.number);
  return own.slice(own.findLastIndex((event) => moverOf(match, event) === "player") + 1);
}

/** @template {MatchEvent["type"]} T @param {MatchEvent[]} events @param {T} type */
const ofType = (events, type) =>
  /** @type {Extract<MatchEvent, {type: T}>[]} */ (events.filter((event) => event.type === type));

/** In place of a name, if a substitute has the seat by now. @param {MatchEvent & {seat: number}} event */
const earlierPlayer = (event) => isFormer(event, event.seat) && "A player who has since left";

/** @typedef {(events: {hand: number}[]) => string} Where */

/** @param {Match} match @param {MatchEvent[]} events @param {Where} where */
function movesMadeForYou(match, events, where) {
  return Object.entries(DEPUTIES).flatMap(([mover, who]) => {
    const moves = events.filter((event) => moverOf(match, event) === mover);
    const [passes, plays, moons] = [
      ofType(moves, "cards_passed"),
      ofType(moves, "card_played"),
      ofType(moves, "hand_scored"),
    ];
    const cards =
      plays.length > MOST_NAMED
        ? `${count(plays.length, "card")} for you${where(plays)}`
        : new Set(plays.map(({ hand }) => hand)).size > 1
          ? listed(plays.map((play) => `the ${cardName(play.card)}${where([play])}`))
          : `the ${listed(plays.map(({ card }) => cardName(card)))} for you${where(plays)}`;
    const deeds = [
      passes.length > 0 && `passed for you${where(passes)}`,
      plays.length > 0 && `played ${cards}`,
      moons.length > 0 && `chose how your moon scores${where(moons)}`,
    ].filter(Boolean);
    return deeds.length ? [`${who} ${deeds.join(", and ")}.`] : [];
  });
}

/** Hands that the server played out. @param {Match} match @param {MatchEvent[]} events @param {Where} where */
function endings(match, events, where) {
  const firsts = ofType(events, "card_played")
    .filter(({ played_out }) => played_out)
    .filter(({ hand }, index, all) => all.findIndex((other) => other.hand === hand) === index);
  const settled = firsts.filter(({ played_out }) => played_out !== "claimed");
  return [
    ...firsts
      .filter(({ played_out }) => played_out === "claimed")
      .map(
        (first) =>
          `${earlierPlayer(first) || nameOf(match, first.seat)} claimed the rest${where([first])}.`,
      ),
    settled.length > 0 && `The empty tricks${where(settled)} were skipped.`,
  ];
}

/** @param {Match} match @param {MatchEvent[]} events */
function scoring(match, events) {
  const scored = ofType(events, "hand_scored");
  const { you } = match;
  if (!scored.length) return [];
  const points = you && scored.reduce((sum, { scores }) => sum + scores[you.seat], 0);
  const hands = handsInWords(scored.map(({ hand }) => hand));
  const who =
    you && scored.some((event) => isFormer(event, you.seat))
      ? "Your seat"
      : sideName(match, you?.seat ?? 0);
  return [
    points === null
      ? `The scores of ${hands} are in.`
      : `${who} scored ${count(points, "point")} in ${hands}.`,
    ...scored
      .filter(({ revokes }) => revokes.length)
      .map((event) =>
        event.revokes.some((seat) => isFormer(event, seat))
          ? `There was a revoke in hand ${event.hand}.`
          : `${namesOf(match, event.revokes)} revoked in hand ${event.hand}.`,
      ),
  ];
}

/**
 * What the cards on the table do not show: moves made for the viewer, claims, moons and scores.
 * @param {Match} match @param {MatchEvent[]} events
 * @param {boolean} [inOneHand] They are all of the hand in view, so it is not named.
 */
export function headlines(match, events, inOneHand = false) {
  /** @type {Where} */
  const where = (some) =>
    inOneHand || !some.length ? "" : ` in ${handsInWords(some.map(({ hand }) => hand))}`;
  const lines = [
    ...movesMadeForYou(match, events, where),
    ...endings(match, events, where),
    ...ofType(events, "moon_shot").map(
      (moon) =>
        `${earlierPlayer(moon) || sideName(match, moon.seat)} shot the moon${where([moon])}!`,
    ),
    ...scoring(match, events),
    ofType(events, "match_finished").some(({ agreed }) => agreed) &&
      "The players agreed to end the match, on the hands scored.",
  ];
  return lines.filter((line) => typeof line === "string");
}

/** Whether an event is worth stopping for. A plan's card is expected, so it is not. @param {Match} match @param {MatchEvent} event */
export function isSurprise(match, event) {
  if (event.type === "moon_shot" || event.type === "hand_scored") return true;
  if (event.type === "card_played" && event.played_out === "claimed") return true;
  return ["clock", "bot"].includes(moverOf(match, event) ?? "");
}

/** The play among one hand's events, until the server plays it out. @param {Match} match @param {MatchEvent[]} events */
export function playInWords(match, events) {
  const end = events.findIndex((event) => event.type === "card_played" && event.played_out);
  return (end < 0 ? events : events.slice(0, end)).flatMap((event) => {
    if (event.type === "passes_received" && event.cards) {
      return `You received the ${listed(event.cards.map(cardName))}.`;
    }
    return event.type === "trick_ended" ? trickInWords(match, event.trick, event) : [];
  });
}

/** @param {Match} match @param {number} number @param {{winner: number | null, points: number}} trick */
export const trickInWords = (match, number, { winner, points }) =>
  winner === null
    ? `Trick ${number} was held over.`
    : `${nameOf(match, winner)} took trick ${number}${points ? `: ${count(points, "point")}` : ""}.`;
