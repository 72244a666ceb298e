/**
 * The match one event later. The server's view is the truth; these are only the frames between two
 * of its views, so that a batch of moves can be shown one at a time. No rule is decided here.
 */

import { handSize, without } from "../cards/cards.js";
import { nothingFor } from "../lib/kinds.js";
import { haul } from "./haul.js";

/** Whether an event is of a hand that is not the one in view. @param {Match} match @param {MatchEvent} event */
export const isElsewhere = ({ hand }, event) => "hand" in event && event.hand !== hand?.number;

/** @param {Match} before @param {MatchEvent} event @returns {Match} */
export function advance(before, event) {
  const match = structuredClone(before);
  const { hand } = match;
  match.seq = event.seq;
  if (event.type === "hand_dealt") {
    if (!hand || hand.phase === "scored") deal(match, event);
  } else if (!hand) return match;
  else if (event.type === "hand_scored") score(match, hand, event);
  else if (isElsewhere(match, event)) return match;
  else if (event.type === "cards_passed")
    pass(match, hand, event.seat, event.cards ?? [], event.count);
  else if (event.type === "passes_received") receive(match, hand, event);
  else if (event.type === "card_played") {
    play(match, hand, event.seat, event.card, event.played_out);
    hand.hearts_broken ||= event.breaks_hearts;
  } else if (event.type === "trick_ended") endTrick(match, hand, event);
  else if (event.type === "moon_shot") hand.phase = "moon";
  else nothingFor(event);
  return match;
}

/**
 * The match as if the server had already taken the viewer's move.
 * @param {Match} before
 * @param {Move} move
 * @param {boolean} isUnsent If so, the table still waits for the viewer, and their clock runs.
 */
export function anticipate(before, move, isUnsent) {
  const match = structuredClone(before);
  const { hand, you } = match;
  if (!hand || !you?.prompt || you.prompt.turn !== move.turn) return before;
  if (move.type === "pass") pass(match, hand, you.seat, move.cards, move.cards.length);
  else if (move.type === "play") play(match, hand, you.seat, move.card);
  else if (move.type !== "moon") nothingFor(move);
  stopWaiting(match);
  if (isUnsent) {
    hand.waiting_for = before.hand?.waiting_for ?? [];
    match.seats[you.seat].deadline = before.seats[you.seat].deadline;
  }
  return match;
}

/** The hand in view no longer waits for the viewer. @param {Match} match */
function stopWaiting({ you, hand }) {
  if (!you) return;
  you.prompt = null;
  you.waiting = you.waiting.filter((number) => number !== hand?.number);
}

/** @param {Match} match @param {Api["HandDealtEvent"]} event */
function deal(match, { hand: number, dealer, pass_direction, seq, cards = [] }) {
  const passing = pass_direction !== "hold";
  match.status = "active";
  match.hand = {
    number,
    dealer,
    pass_direction,
    phase: passing ? "passing" : "playing",
    start_seq: seq,
    hearts_broken: false,
    waiting_for: passing ? match.seats.map(({ seat }) => seat) : [],
    tricks: [],
    trick: null,
    leftovers: [],
  };
  for (const seat of match.seats) {
    Object.assign(seat, { hand_points: 0, tricks_taken: 0, cards_left: handSize(match.rules) });
  }
  if (match.you)
    Object.assign(match.you, { cards: [...cards], passed: [], received: [], prompt: null });
}

/** @param {Match} match @param {number} seat @param {string[]} cards @param {number} count */
function giveUp(match, seat, cards, count) {
  match.seats[seat].cards_left -= count;
  match.seats[seat].deadline = null;
  if (match.you?.seat !== seat) return;
  match.you.cards = without(match.you.cards, cards);
  stopWaiting(match);
}

/**
 * @param {Match} match @param {Hand} hand @param {number} seat
 * @param {string[]} cards Empty unless they are the viewer's. @param {number} count
 */
function pass(match, hand, seat, cards, count) {
  giveUp(match, seat, cards, count);
  hand.waiting_for = hand.waiting_for.filter((other) => other !== seat);
  if (match.you?.seat === seat) match.you.passed = cards;
}

/** @param {Match} match @param {Hand} hand @param {Api["PassesReceivedEvent"]} event */
function receive({ seats, rules, you }, hand, { cards = [] }) {
  hand.phase = "playing";
  for (const seat of seats) seat.cards_left = handSize(rules);
  if (!you) return;
  you.received = cards;
  you.cards.push(...cards);
}

/**
 * @param {Match} match @param {Hand} hand @param {number} seat @param {string} card
 * @param {Api["Trick"]["played_out"]} [played_out] The open trick keeps it for when it ends.
 */
function play(match, hand, seat, card, played_out = null) {
  const { players } = match.rules;
  giveUp(match, seat, [card], 1);
  if (!hand.trick?.cards.length) hand.trick = { leader: seat, cards: [] };
  Object.assign(hand.trick, { played_out }).cards.push(card);
  hand.waiting_for = hand.trick.cards.length < players ? [(seat + 1) % players] : [];
}

/** @param {Match} match @param {Hand} hand @param {Api["TrickEndedEvent"]} event */
function endTrick(match, hand, { winner, points, leftovers = [] }) {
  if (!hand.trick) return;
  hand.tricks.push({ played_out: null, ...hand.trick, winner, points });
  hand.trick = { leader: winner ?? hand.trick.leader, cards: [] };
  hand.waiting_for = match.seats[0].cards_left ? [hand.trick.leader] : [];
  hand.leftovers.push(...leftovers);
  if (winner === null) return;
  const taken = haul(match.rules, hand, hand.tricks.length - 1);
  match.seats[winner].tricks_taken += 1 + taken.heldOver;
  match.seats[winner].hand_points += taken.points;
}

/** @param {Match} match @param {Hand} hand @param {Api["HandScoredEvent"]} event */
function score(match, hand, { hand: number, scores, totals }) {
  match.scores[number - 1] = scores;
  for (const seat of match.seats) seat.total = totals[seat.seat];
  if (number !== hand.number) return;
  hand.phase = "scored";
  stopWaiting(match);
}
