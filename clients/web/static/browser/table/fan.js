/** Where each card of a hand goes: one fan, or two rows where one would be too tight to tap. */

import { clamp } from "./geometry.js";

const NARROWEST_TAP = 24;
/** The height that the table, the bars and the hand's own margins need on an upright screen. */
const REST_OF_SCREEN = 430;
const ROW = 0.72;

/**
 * @param {number} dealt A full hand's size.
 * @param {number} held
 * @param {number} width
 * @param {number} screenHeight
 */
export function fan(dealt, held, width, screenHeight) {
  const fitsTwoRows = width < 600 ? (screenHeight - REST_OF_SCREEN) / (1.4 + ROW) : Infinity;
  const cardWidth = clamp(52, Math.min(width / 5.4, screenHeight / 7.4, fitsTwoRows), 116);
  const span = width * 0.925 - cardWidth;
  /** @param {number} cards */
  const rowsFor = (cards) => (span / Math.max(1, cards - 1) < NARROWEST_TAP ? 2 : 1);
  const [rows, rowHeight] = [rowsFor(held), cardWidth * ROW];
  const behind = rows === 2 ? Math.floor(held / 2) : 0;
  const step = Math.min(cardWidth * 0.62, span / Math.max(1, held - behind - 1));
  const spots = Array.from({ length: held }, (_, index) => {
    const inFront = index >= behind;
    const [place, length] = inFront ? [index - behind, held - behind] : [index, behind];
    const x = (place - (length - 1) / 2) * step;
    const angle = x / (Math.min(width, 900) * 2.6);
    return {
      x,
      y: (x * angle) / 2 - (inFront ? 0 : rowHeight),
      angle,
      // The part that no other card covers is the button.
      width: place === length - 1 ? cardWidth : step,
      height: inFront ? cardWidth * 1.4 : rowHeight,
    };
  });
  return { cardWidth, spots, height: cardWidth * 1.4 + (rowsFor(dealt) - 1) * rowHeight + 34 };
}
