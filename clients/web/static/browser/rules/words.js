/** Each rule as it will be played, which often depends on the others. */

import { cardName, deckOf, handSize, SUITS, wholeSuit } from "../cards/cards.js";
import { capital, count, figure, listed } from "../lib/words.js";
import { setSize } from "../table/names.js";

/** @param {Rules} rules */
const penaltyTotal = (rules) =>
  deckOf(rules).reduce((sum, card) => sum + Math.max(0, rules.card_points[card] ?? 0), 0);

/** @param {Rules} rules */
const moonWorth = (rules) => rules.moon_points || penaltyTotal(rules);

/** @param {Rules} rules */
const spareCards = (rules) => deckOf(rules).length % rules.players;

/** @param {Rules} rules */
const hasQueen = (rules) => !rules.removed_cards.includes("QS");

/** A short match never comes to the end of its cycle. @param {Rules} rules */
const directions = (rules) => rules.pass_cycle.slice(0, rules.max_hands);

/** @param {Rules} rules */
const hasPass = (rules) => directions(rules).some((direction) => direction !== "hold");

/** Whether a total can reach the target while hands are left to deal. @param {Rules} rules */
function canEndEarly(rules) {
  const size = setSize(rules);
  const handsBeforeLastSet = Math.floor((rules.max_hands - 1) / size) * size;
  const worstHand = Math.max(penaltyTotal(rules), moonWorth(rules) * (rules.sun ? 2 : 1));
  return handsBeforeLastSet * worstHand >= endingTotal(rules);
}

/** The lowest total that ends the match. A reset spares the target itself. @param {Rules} rules */
const endingTotal = ({ target, end_when, reset_at_target }) =>
  end_when === "exceeded" || reset_at_target ? target + 1 : target;

/** @param {Rules} rules */
const targetMatters = (rules) =>
  canEndEarly(rules) || rules.reset_at_target || rules.moon === "auto";

/** @param {boolean | undefined} flag */
const yesOrNo = (flag) => (flag ? "Yes" : "No");

/**
 * Those of `cards` that are in play, with a suit's name in place of all its cards.
 * @param {string[]} cards @param {string[]} deck
 */
function cardsInWords(cards, deck) {
  const names = Object.entries(SUITS).flatMap(([suit, name]) => {
    const inPlay = wholeSuit(suit).filter((card) => deck.includes(card));
    const named = inPlay.filter((card) => cards.includes(card));
    return named.length > 1 && named.length === inPlay.length
      ? `all the ${name}`
      : named.map((card) => `the ${cardName(card)}`);
  });
  return capital(listed(names));
}

/** @param {Rules} rules */
function cardPoints(rules) {
  const deck = [...new Set(deckOf(rules))];
  const worth = (/** @type {string} */ card) => rules.card_points[card] ?? 0;
  const values = [...new Set(deck.map(worth))].filter(Boolean).sort((a, b) => a - b);
  return values.map((value) => {
    const cards = deck.filter((card) => worth(card) === value);
    return `${cardsInWords(cards, deck)}: ${figure(value)}${cards.length > 1 ? " each" : ""}`;
  });
}

/** @param {string} direction */
function directionInWords(direction) {
  const [, side, seats] = direction.match(/^(left|right)(\d)$/) ?? [];
  if (side) return `${seats} seats to the ${side}`;
  return direction === "hold" ? "no pass" : direction;
}

/** @param {Rules} rules */
function passCycle(rules) {
  if (!hasPass(rules)) return "No cards are passed";
  const each = directions(rules).map(directionInWords);
  if (new Set(each).size === 1) return `${capital(each[0])}, in every hand`;
  return capital(`${each.join(", ")}${rules.max_hands > each.length ? ", and then again" : ""}`);
}

/** @param {Rules} rules */
function passCount(rules) {
  const passes = directions(rules).filter((direction) => direction !== "hold");
  const scatters = passes.filter((direction) => direction === "scatter");
  if (!scatters.length) return passes.length > 0 && String(rules.pass_count);
  const others = rules.players - 1;
  return scatters.length === passes.length
    ? `${others}: one to each other player`
    : `${rules.pass_count}, but ${others} in a scatter: one to each other player`;
}

/** @param {Rules} rules */
function openingLead(rules) {
  const lead = rules.opening_lead;
  if (lead === "left_of_dealer") return "The player on the dealer's left leads";
  if (!lead.endsWith("_club")) return `Whoever holds the ${cardName(lead)} leads it`;
  const club = spareCards(rules) ? "lowest club that was dealt" : cardName(deckOf(rules)[0]);
  return lead === "any_club"
    ? `Whoever holds the ${club} leads any club`
    : `Whoever holds the ${club} leads it`;
}

/** @type {Record<Rules["moon"], (worth: number, ending: number) => string>} */
const MOONS = {
  add: (worth) => `Each opponent gains ${worth}`,
  subtract: (worth) => `The shooter loses ${worth}`,
  choose: (worth) => `The shooter chooses: to lose ${worth}, or that each opponent gains ${worth}`,
  split: (worth) =>
    `The shooter splits ${worth}: they lose a part, and each opponent gains the rest`,
  free: (worth) =>
    `The shooter chooses to lose up to ${worth}, and gives each opponent up to ${worth}`,
  auto: (worth, ending) =>
    `Each opponent gains ${worth}. If that would take someone to ${ending} or more without the shooter winning, the shooter loses ${worth} instead.`,
  off: () => "There is no moon: the cards score as usual",
};

/** @param {Rules} rules */
function kitty(rules) {
  const cards = count(spareCards(rules), "card");
  if (!spareCards(rules)) return rules.kitty !== "off" && "None, as the cards deal evenly";
  return rules.kitty === "last_trick"
    ? `${cards}, face down, for whoever takes the last trick`
    : `${cards}, face down, for whoever first takes a trick`;
}

/** @param {Rules} rules */
function ties(rules) {
  if (rules.ties === "shared" || !canEndEarly(rules)) return "A tie for lowest is a shared win";
  return `A tie for lowest means playing on, but after hand ${rules.max_hands} it is a shared win`;
}

/**
 * In the order of a hand. A rule gives one line or several, or nothing if it has no effect here.
 * @type {Record<keyof Rules, (rules: Rules) => string | string[] | false>}
 */
export const RULE_WORDS = {
  players: (rules) => `${rules.players}, with ${handSize(rules)} cards each`,
  teams: ({ teams }) => (teams ? "Partners sit opposite, and score together" : "No"),
  decks: ({ decks }) =>
    decks === 1 ? "1" : "2. Identical cards in a trick both score, but neither can take it.",
  removed_cards: (rules) =>
    cardsInWords(rules.removed_cards, Object.keys(SUITS).flatMap(wholeSuit)),
  kitty,
  hands_at_once: (rules) => setSize(rules) > 1 && `${setSize(rules)}, played side by side`,
  pass_cycle: passCycle,
  pass_count: passCount,
  unpassable: (rules) => hasPass(rules) && cardsInWords(rules.unpassable, deckOf(rules)),
  opening_lead: openingLead,
  first_trick_points: (rules) =>
    rules.first_trick_points ? "Yes" : "No, unless you have nothing else to play",
  hearts_must_be_broken: (rules) => yesOrNo(rules.hearts_must_be_broken),
  queen_breaks_hearts: (rules) =>
    hasQueen(rules) &&
    (rules.hearts_must_be_broken || !!rules.queen_after_hearts) &&
    yesOrNo(rules.queen_breaks_hearts),
  lead_hearts_instead_of_queen: (rules) =>
    hasQueen(rules) && rules.hearts_must_be_broken && yesOrNo(rules.lead_hearts_instead_of_queen),
  queen_after_hearts: (rules) => hasQueen(rules) && yesOrNo(rules.queen_after_hearts),
  must_beat: (rules) => yesOrNo(rules.must_beat),
  revoke: (rules) =>
    rules.revoke === "refuse"
      ? "Refused: you must follow suit"
      : `Allowed. A revoker pays the queen's ${rules.card_points.QS} in place of whoever took her, or ${penaltyTotal(rules)} for taking her too.`,
  card_points: cardPoints,
  moon: (rules) => MOONS[rules.moon](moonWorth(rules), endingTotal(rules)),
  moon_points: (rules) =>
    rules.moon !== "off" &&
    (rules.moon_points ? String(rules.moon_points) : `${moonWorth(rules)}, all the penalty cards`),
  sun: (rules) =>
    rules.moon !== "off" &&
    (rules.sun ? `A moon with every trick is worth ${2 * moonWorth(rules)}` : "No"),
  no_tricks_bonus: ({ no_tricks_bonus: bonus }) =>
    bonus ? `${count(bonus, "point")} off, in a hand with no moon` : "None",
  target: (rules) => targetMatters(rules) && String(rules.target),
  end_when: (rules) =>
    canEndEarly(rules) &&
    `A total is ${endingTotal(rules)} or more after a ${setSize(rules) > 1 ? "set" : "hand"}`,
  reset_at_target: (rules) =>
    rules.reset_at_target
      ? `A total of exactly ${rules.target} drops to ${Math.floor(rules.target / 2)}`
      : targetMatters(rules) && "No",
  max_hands: (rules) =>
    canEndEarly(rules) ? String(rules.max_hands) : `${rules.max_hands}, whatever the totals`,
  ties,
};
