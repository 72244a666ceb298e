/** A scored hand in review: the viewer's costliest decisions, the scores, and every card. */

import { sorted } from "../cards/cards.js";
import { smallCards } from "../cards/face.js";
import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { nothingFor } from "../lib/kinds.js";
import { openSheet } from "../lib/sheet.js";
import { loadStyles } from "../lib/styles.js";
import { sleep } from "../lib/time.js";
import { explain } from "../lib/toast.js";
import { count } from "../lib/words.js";
import { trickInFull } from "../table/last-trick.js";
import { nameOf } from "../table/names.js";
import { scoresExplained } from "./scores.js";

const SHOWN_DECISIONS = 3;
const WORTH_MENTIONING = 0.25;

/** @param {Api["Move"]} move */
function moveInShort(move) {
  if (move.type === "moon") return `${move.subtract} off, ${move.add} on`;
  if (move.type === "pass") return smallCards(move.cards);
  return move.type === "play" ? smallCards([move.card]) : nothingFor(move);
}

/** @param {Api["ScoredHand"]} hand @param {number} seat @param {Api["Decision"]} decision */
function mistake(hand, seat, { trick, move, best, cost, reason, risk, by }) {
  const faced = trick ? hand.tricks[trick - 1] : null;
  const before =
    faced?.cards.slice(0, (seat - faced.leader + faced.cards.length) % faced.cards.length) ?? [];
  /** @param {string} label @param {Child} cards */
  const column = (label, cards) => h("div", {}, h("small", {}, label), cards);
  return h(
    "li",
    "decision",
    h(
      "p",
      {},
      h("b", {}, trick ? `Trick ${trick}` : `The ${move.type}`),
      ` cost about ${count(Number(cost?.toFixed(1)), "point")}`,
    ),
    h(
      "div",
      "compared",
      before.length > 0 && column("On the table", smallCards(before)),
      column(by === "player" ? "You chose" : "A bot chose for you", moveInShort(move)),
      column("Better", moveInShort(best)),
    ),
    risk && h("p", {}, risk.text),
    h("p", "muted", reason),
  );
}

/**
 * Fills `element` once a worker has done the analysis.
 * @param {HTMLElement} element
 * @param {Match} match
 * @param {Api["ScoredHand"]} hand
 * @param {number} seat
 */
async function coach(element, match, hand, seat) {
  while (element.isConnected) {
    const analysis = await api.get(`/matches/${match.id}/hands/${hand.number}/analysis`);
    if (analysis) {
      const costliest = analysis.decisions
        .filter(({ cost }) => (cost ?? 0) >= WORTH_MENTIONING)
        .sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0))
        .slice(0, SHOWN_DECISIONS);
      return fill(
        element,
        costliest.length
          ? [
              h(
                "ol",
                "list",
                costliest.map((decision) => mistake(hand, seat, decision)),
              ),
              h(
                "small",
                {},
                "A cost is an estimate from what you could see then, not from how the cards lay.",
              ),
            ]
          : "Well played: none of your decisions cost much.",
      );
    }
    await sleep(1000);
  }
}

/** @param {Match} match @param {Api["ScoredHand"]} hand */
function dealtCards(match, hand) {
  const gave = hand.pass_direction === "scatter" ? "Gave, to the left and round " : "Gave away ";
  return h(
    "ul",
    "list",
    match.seats.map(({ seat }) =>
      h(
        "li",
        "decision",
        h("b", {}, nameOf(match, seat)),
        smallCards(sorted(hand.deal[seat])),
        hand.passes && h("p", {}, gave, smallCards(hand.passes[seat])),
      ),
    ),
    hand.leftovers.length > 0 &&
      h("li", "decision", h("b", {}, "Undealt cards"), smallCards(hand.leftovers)),
  );
}

/** @param {Match} match @param {number} number */
async function loadHand(match, number) {
  const [hand] = await Promise.all([
    api.get(`/matches/${match.id}/hands/${number}`),
    loadStyles(new URL("review.css", import.meta.url)),
  ]);
  return hand;
}

/** @param {Match} match @param {number} number */
export const loadScores = async (match, number) =>
  scoresExplained(match, await loadHand(match, number));

/** @param {Match} match @param {number} number */
export async function openReview(match, number) {
  const hand = await loadHand(match, number);
  const advice = h("div", { role: "status" }, "The coach is going over your play…");
  /** @param {number} other */
  const step = (other) =>
    other >= 1 &&
    other <= match.scores.length &&
    button(`Hand ${other}`, () => openReview(match, other));
  openSheet(
    `Review of hand ${number}`,
    match.you && [h("h3", {}, "Your costliest decisions"), advice],
    h("h3", {}, "Scores"),
    scoresExplained(match, hand),
    h("details", {}, h("summary", {}, "The deal"), dealtCards(match, hand)),
    h(
      "details",
      {},
      h("summary", {}, "Every trick"),
      h(
        "ol",
        "list",
        hand.tricks.map((_, index) =>
          h(
            "li",
            "decision",
            h("b", {}, `Trick ${index + 1}`),
            trickInFull(match, hand, index + 1),
          ),
        ),
      ),
    ),
    h("div", "row slot", step(number - 1), step(number + 1)),
  );
  if (match.you)
    coach(advice, match, hand, match.you.seat).catch((error) => fill(advice, explain(error)));
}
