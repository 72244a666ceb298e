/** What made each score of a hand. The server gives the parts, and this only words them. */

import { smallCards } from "../cards/face.js";
import { h } from "../lib/dom.js";
import { count, figure, signed } from "../lib/words.js";
import { nameOf, namesOf, sideName, sideOf, sides } from "../table/names.js";

/** @param {Match} match @param {Api["ScorePart"]} part */
function partInWords(match, { code, points, seat, cards, sun }) {
  const [taker, shooter] = [nameOf(match, seat ?? 0), sideName(match, seat ?? 0)];
  const { target } = match.rules;
  /** @type {Record<typeof code, string>} */
  const words = {
    penalty_cards: `${taker} took ${count(cards.length, "penalty card")}.`,
    bonus_cards: `${taker} took ${count(cards.length, "bonus card")}.`,
    undealt_cards: `${taker} took the undealt cards, and these count.`,
    moon_shot: sun
      ? `${shooter} shot the sun by taking every trick, so the penalty cards do not count.`
      : `${shooter} shot the moon, so the penalty cards do not count.`,
    moon_subtracted: sun
      ? "The sun, a moon that counts double, takes points off."
      : "The moon takes points off.",
    moon_added: sun
      ? `${shooter} shot the sun, a moon that counts double.`
      : `${shooter} shot the moon.`,
    revoke: "A revoke costs as much as the queen of spades.",
    revoke_with_queen: "Whoever revokes and takes the queen of spades pays for every penalty card.",
    revoke_excused: "A revoke is not charged in a hand with a moon.",
    queen_excused: "Somebody else revoked, and pays for the queen of spades instead.",
    no_tricks: "Taking no trick earns a bonus.",
    no_tricks_denied: "Taking no trick earns no bonus in a hand with a moon.",
    reset: `The total landed on ${target} and dropped to ${target + points}.`,
  };
  return words[code];
}

/** @param {Match} match @param {Api["ScoredHand"]} hand @param {number} seat */
function sideScore(match, hand, seat) {
  const earlier = match.scores.slice(0, hand.number - 1);
  const before = earlier.reduce((total, scores) => total + scores[seat], 0);
  const [score, parts] = [hand.scores[seat], hand.parts[seat]];
  const members = namesOf(match, sideOf(match, seat));
  /** @param {Child} words @param {string} points */
  const row = (words, points) => h("tr", {}, h("td", {}, words), h("td", {}, points));
  return h(
    "table",
    "score-parts",
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", {}, match.rules.teams ? `${sideName(match, seat)}: ${members}` : members),
        h("th", {}, count(score, "point")),
      ),
    ),
    h(
      "tbody",
      {},
      parts.map((part) =>
        row(
          [h("p", {}, partInWords(match, part)), part.cards.length > 0 && smallCards(part.cards)],
          signed(part.points),
        ),
      ),
      !parts.length && row("No card that counts was taken.", "0"),
    ),
    h("tfoot", {}, row(`New total (it was ${figure(before)})`, figure(before + score))),
  );
}

/** A table for each seat or team, the viewer's first. @param {Match} match @param {Api["ScoredHand"]} hand */
export function scoresExplained(match, hand) {
  const own = match.you ? sideOf(match, match.you.seat)[0] : 0;
  const all = sides(match);
  return [...all.slice(own), ...all.slice(0, own)].map(({ seat }) => sideScore(match, hand, seat));
}
