/** Cards as the API writes them, such as "QS", and as people say them. */

export const RANKS = "23456789TJQKA";

/** In the order of a hand, where colours alternate. @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

/** @param {string} suit */
export const wholeSuit = (suit) => [...RANKS].map((rank) => rank + suit);

/** @param {string} card */
export const cardName = (card) => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;

/** @param {string} card */
const position = (card) => Object.keys(SUITS).indexOf(card[1]) * 13 + RANKS.indexOf(card[0]);

/** @param {string[]} cards */
export const sorted = (cards) => [...cards].sort((a, b) => position(a) - position(b));

/** Takes out one copy for each of `gone`. @param {string[]} cards @param {string[]} gone */
export function without(cards, gone) {
  const left = [...cards];
  for (const card of gone) {
    if (left.includes(card)) left.splice(left.indexOf(card), 1);
  }
  return left;
}

/** With two decks, twins in a trick cancel. @param {string} card @param {string[]} trick */
export const isCancelled = (card, trick) => trick.indexOf(card) !== trick.lastIndexOf(card);

/** The card that is taking a trick so far, if any. @param {string[]} trick */
export const bestCard = (trick) =>
  sorted(trick.filter((card) => card[1] === trick[0][1] && !isCancelled(card, trick))).at(-1);

/** The cards in use, in the API's order. @param {Rules} rules */
export const deckOf = (rules) =>
  [..."CDHS"]
    .flatMap(wholeSuit)
    .filter((card) => !rules.removed_cards.includes(card))
    .flatMap((card) => Array(rules.decks).fill(card));

/** @param {Rules} rules */
export const handSize = (rules) => Math.floor(deckOf(rules).length / rules.players);
