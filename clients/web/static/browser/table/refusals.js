/** Why a card cannot be chosen. The server says which rule; this puts it in words. */

import { bestCard, cardName, SUITS } from "../cards/cards.js";

/** @param {Match} match @param {string} card */
export function whyNot({ you, hand, rules, status }, card) {
  const prompt = you?.prompt;
  if (status !== "active") return `The match is ${status}.`;
  if (!prompt && hand && you?.waiting.slice(1).includes(hand.number)) {
    return `Hand ${you.waiting[0]} has waited longer, so it comes first.`;
  }
  if (!prompt || prompt.type === "moon") return "It is not your turn.";
  if (prompt.type === "pass") return `The ${cardName(card)} may not be passed at this table.`;
  const trick = hand?.trick?.cards ?? [];
  switch (prompt.refused[card]) {
    case "must_lead_opening_card":
      return `You must open with ${rules.opening_lead === "any_club" ? "a club" : `the ${cardName(prompt.legal[0])}`}.`;
    case "must_follow_suit":
      return `You must follow suit: ${SUITS[trick[0][1]]} were led.`;
    case "must_beat":
      return `You must play higher than ${rules.decks > 1 ? `the highest of the ${SUITS[trick[0][1]]} played` : `the ${cardName(bestCard(trick) ?? trick[0])}`}.`;
    case "hearts_not_broken":
      return "You cannot lead a heart until hearts are broken.";
    case "no_points_on_first_trick":
      return "No points may be played on the first trick.";
    case "queen_too_early":
      return "You cannot discard the queen of spades until hearts are broken.";
    default:
      return "The rules do not allow that card now.";
  }
}

/** The cards that could be played as a deliberate revoke. @param {Match} match */
export const revocable = ({ you }) => (you?.prompt?.type === "play" ? you.prompt.revocable : []);
