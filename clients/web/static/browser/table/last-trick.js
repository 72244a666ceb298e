/** A look back at the last trick, and at this hand's pass. */

import { isCancelled } from "../cards/cards.js";
import { smallCard, smallCards } from "../cards/face.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { count } from "../lib/words.js";
import { extrasInWords, haul } from "./haul.js";
import { nameOf } from "./names.js";
import { gifts } from "./passing.js";

/**
 * A trick's cards in the order played, with who took it.
 * @param {Match} match
 * @param {import("./haul.js").Played} hand
 */
export function trickInFull(match, hand, number = hand.tricks.length) {
  const { leader, cards, winner } = hand.tricks[number - 1];
  const taken = haul(match.rules, hand, number - 1);
  const plays = cards.map((card, index) => {
    const seat = (leader + index) % cards.length;
    const look = isCancelled(card, cards) ? "cancelled" : seat === winner ? "winning" : "";
    return h("li", {}, smallCard(card, look), h("span", "name", nameOf(match, seat)));
  });
  const taker = winner === null ? "Held over" : `${nameOf(match, winner)} took it`;
  return [
    h("ol", "plays", plays),
    h("p", "muted", `${taker}${extrasInWords(taken)}: ${count(taken.points, "point")}.`),
  ];
}

/** @param {string} label @param {string[]} cards */
export const cardsLine = (label, cards) =>
  cards.length > 0 && h("li", {}, h("span", "grow", label), smallCards(cards));

/** @param {Match} match */
export const passLines = (match) => [
  ...gifts(match, "to").map(({ name, cards }) => cardsLine(`You gave ${name}`, cards)),
  ...gifts(match, "from").map(({ name, cards }) => cardsLine(`${name} gave you`, cards)),
];

/** @param {Match} match */
export async function openLastTrick(match) {
  const { hand } = match;
  if (!hand) return;
  const looksBack = !hand.tricks.length && hand.number > 1;
  const played = looksBack ? await api.get(`/matches/${match.id}/hands/${hand.number - 1}`) : hand;
  const withUndealt = played.tricks.find(
    (_, index) => haul(match.rules, played, index).undealt.length > 0,
  );
  openSheet(
    "Last trick",
    looksBack && h("p", {}, `This ended hand ${played.number}.`),
    played.tricks.length
      ? h("div", "last-trick stack", trickInFull(match, played))
      : h("p", {}, "No trick has been played in this hand yet."),
    h(
      "ul",
      "list",
      passLines(match),
      withUndealt &&
        cardsLine(
          `${nameOf(match, withUndealt.winner ?? 0)} took the undealt cards`,
          played.leftovers,
        ),
    ),
  );
}
