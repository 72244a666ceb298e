/** One rule's value, in words. */

import { cardName, RANKS, SUITS } from "../cards/cards.js";
import { capital, fromCode } from "../lib/words.js";

/** @param {string} suit */
export const wholeSuit = (suit) => [...RANKS].map((rank) => rank + suit);

/** "hearts 1, QS 13". @param {Record<string, number>} points */
export function pointsToText(points) {
  return Object.entries(SUITS)
    .flatMap(([suit, name]) => {
      const cards = wholeSuit(suit).filter((card) => points[card]);
      const alike =
        cards.length === RANKS.length && cards.every((card) => points[card] === points[cards[0]]);
      return alike ? `${name} ${points[cards[0]]}` : cards.map((card) => `${card} ${points[card]}`);
    })
    .join(", ");
}

/** @param {Api["Option"]} option @param {any} value */
export function ruleInWords({ name, type, choices }, value) {
  if (name === "moon_points" && !value) return "The sum of the penalty cards";
  if (type === "boolean") return value ? "Yes" : "No";
  if (type === "card_points") return pointsToText(value);
  if (Array.isArray(value)) return value.join(", ") || "None";
  if (type === "choice_or_card" && !choices?.includes(value)) return capital(cardName(value));
  return typeof value === "string" ? fromCode(value) : String(value);
}
