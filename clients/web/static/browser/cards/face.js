/** Draws a card, 100 by 140, from the shapes in the page's deck.svg. */

import { h, svg } from "../lib/dom.js";
import { cardName } from "./cards.js";

const TURNED = "rotate(180 50 70)";

/** @param {number[]} heights */
const pairs = (...heights) =>
  heights.flatMap((y) => [
    [35, y],
    [65, y],
  ]);
/** @param {number[]} heights */
const middle = (...heights) => heights.map((y) => [50, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: middle(30, 110),
  3: middle(30, 70, 110),
  4: pairs(30, 110),
  5: [...pairs(30, 110), ...middle(70)],
  6: pairs(30, 70, 110),
  7: [...pairs(30, 70, 110), ...middle(50)],
  8: [...pairs(30, 70, 110), ...middle(50, 90)],
  9: [...pairs(26, 55, 85, 114), ...middle(70)],
  T: [...pairs(26, 55, 85, 114), ...middle(40.5, 99.5)],
};

/** @param {string} id @param {string} [transform] @param {string} [look] */
const use = (id, transform, look) => svg("use", { href: `#${id}`, transform, class: look });

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
const pip = (suit, x, y, scale) => use(`suit-${suit}`, `translate(${x} ${y}) scale(${scale})`);

/** @param {() => Child} half */
const bothWays = (half) => [half(), svg("g", { transform: TURNED }, half())];

/** @param {string} rank @param {string} suit @returns {Child} */
function picture(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, suit === "S" ? 2.7 : 2.1);
  if (rank in PIPS) {
    const size = PIPS[rank].length > 8 ? 0.84 : 0.94;
    return PIPS[rank].map(([x, y]) =>
      y > 70 ? svg("g", { transform: TURNED }, pip(suit, x, 140 - y, size)) : pip(suit, x, y, size),
    );
  }
  const figure = () => [svg("g", "figure", use(`court-${rank}`)), pip(suit, 33, 19, 0.55)];
  return [use("court-frame"), bothWays(figure)];
}

/** @param {string} card @param {Child[]} marks */
const blank = (card, ...marks) =>
  svg(
    "svg",
    { class: `card suit-${card[1]}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    marks,
  );

/** @param {string} card */
export function face(card) {
  const [rank, suit] = card;
  const corner = () => [
    use(`rank-${rank}`, `translate(${rank === "T" ? 7.5 : 6.5} 8.5)`, "rank"),
    pip(suit, 13.5, 41, 0.78),
  ];
  return blank(card, picture(rank, suit), bothWays(corner));
}

/**
 * Only the rank and suit, for where a whole face would be too small to read.
 * @param {string} card
 */
export const plainFace = (card) =>
  blank(
    card,
    use(`rank-${card[0]}`, "translate(17 14) scale(2.3)", "rank"),
    pip(card[1], 60, 101, 2.7),
  );

/** A small card that screen readers name. @param {string} card @param {string} [look] */
export const smallCard = (card, look = "") =>
  h(
    "span",
    { class: `small-card ${look}`, role: "img", "aria-label": cardName(card) },
    plainFace(card),
  );

/** @param {string[]} cards */
export const smallCards = (cards) =>
  h(
    "span",
    "small-cards",
    cards.map((card) => smallCard(card)),
  );
