/** Where seats and their played cards go, for any number of players and any size of screen. */

/**
 * @typedef {{seatWidth: number, rim: Point, corner: number, cardWidth: number, seats: Point[],
 *   cards: Point[]}} Layout
 */

/**
 * At a small table, played cards lie this many card widths from the middle.
 * @type {Record<number, number>}
 */
const GATHERED = { 3: 0.95, 4: 1.14, 5: 1.5 };

/** Below this width, a card may overlap a seat instead of shrinking further. */
const SMALL_CARD = 56;
/** Below this width, cards are laid in rows instead of a ring. */
const SMALLEST_IN_A_RING = 40;
const SMALLEST_CARD = 26;
/** The room that a tilted card takes, in widths. */
const ROOM = { x: 1.12, y: 1.48 };

/** @param {number} low @param {number} value @param {number} high */
export const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/** @param {Point} half */
const cornerOf = (half) => Math.min(half.x, half.y) * 0.86;

/**
 * Evenly spaced points on a rounded rectangle about the origin, clockwise from the bottom.
 * @param {number} count @param {Point} half Half of its width and height.
 */
function around(count, half) {
  const radius = cornerOf(half);
  const [flatX, flatY, arc] = [half.x - radius, half.y - radius, (radius * Math.PI) / 2];
  const quarter = flatX + arc + flatY;
  return Array.from({ length: count }, (_, index) => {
    // Fold the way round onto the bottom-left quarter, then mirror the point back.
    const way = (4 * index) / count;
    const along = quarter * Math.abs(way - 2 * Math.round(way / 2));
    const angle = clamp(0, along - flatX, arc) / radius;
    const x = Math.min(along, flatX) + radius * Math.sin(angle);
    const y = flatY + radius * Math.cos(angle) - Math.max(0, along - flatX - arc);
    return { x: way < 2 ? -x : x, y: way > 1 && way < 3 ? -y : y };
  });
}

/** Whether no card lies on another. @param {Point[]} spots @param {number} width */
const apart = (spots, width) =>
  spots.every((spot, index) =>
    spots
      .slice(index + 1)
      .every(
        (other) =>
          Math.abs(spot.x - other.x) >= width * ROOM.x ||
          Math.abs(spot.y - other.y) >= width * ROOM.y,
      ),
  );

/**
 * Whether no card lies on a name or a score.
 * @param {Point[]} spots
 * @param {number} width
 * @param {Point[]} seats
 * @param {number} seatWidth
 */
const clearOf = (spots, width, seats, seatWidth) =>
  spots.every(
    ({ x, y }, index) =>
      Math.abs(x - seats[index].x) >= (width + seatWidth) / 2 - 2 ||
      Math.abs(y - seats[index].y) >= width * 0.7 + seatWidth / 2 - 2,
  );

/**
 * Points are from the table's centre, starting with the viewer's.
 * @param {number} players
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut(players, width, height) {
  const crowded = players > 6;
  const seatWidth = clamp(
    56,
    Math.min(width / (crowded ? 6 : 5.2), height / (crowded ? 5.6 : 4.6)),
    104,
  );
  const rim = {
    x: Math.min(width / 2 - seatWidth / 2 - 4, Math.max(height * 0.86, players * 34)),
    y: Math.min(height / 2 - seatWidth / 2 - 6, width * 0.8),
  };
  const seats = around(players, rim);
  const trick =
    inARing(seats, seatWidth, rim, Math.min(104, height / 4.4)) ?? inRows(seats, seatWidth, rim);
  return { seatWidth, rim, corner: cornerOf(rim), seats, ...trick };
}

/**
 * Each card in front of its player, as large as fits.
 * @param {Point[]} seats @param {number} seatWidth @param {Point} rim @param {number} widest
 */
function inARing(seats, seatWidth, rim, widest) {
  for (let cardWidth = widest; cardWidth >= SMALLEST_IN_A_RING; cardWidth -= 2) {
    const reach = cardWidth * (GATHERED[seats.length] ?? Infinity);
    const cards = around(seats.length, {
      x: clamp(16, rim.x - seatWidth / 2 - cardWidth / 2 - 6, Math.min(reach, rim.x * 0.66)),
      y: clamp(
        16,
        rim.y - seatWidth / 2 - cardWidth * 0.7 - 3,
        Math.min(reach * 1.12, rim.y * 0.66),
      ),
    });
    const roomy = cardWidth < SMALL_CARD || clearOf(cards, cardWidth, seats, seatWidth);
    if (roomy && apart(cards, cardWidth)) return { cardWidth, cards };
  }
  return null;
}

/**
 * For a table too small for a ring: one or two rows, each card as near to its player as it can be.
 * @param {Point[]} seats @param {number} seatWidth @param {Point} rim
 */
function inRows(seats, seatWidth, rim) {
  const free = { x: 2 * rim.x - seatWidth, y: 2 * rim.y - seatWidth };
  /** @param {number} rows */
  const widthIn = (rows) =>
    Math.min(free.x / Math.ceil(seats.length / rows) / ROOM.x, free.y / rows / ROOM.y);
  const rowCount = widthIn(1) >= widthIn(2) ? 1 : 2;
  const cardWidth = clamp(SMALLEST_CARD, widthIn(rowCount), SMALL_CARD);
  const topFirst = [...seats].sort((a, b) => a.y - b.y);
  const top = topFirst.slice(0, Math.floor(seats.length / rowCount));
  const slack = clamp(0, (free.y - cardWidth * ROOM.y) / 2, cardWidth / 2);
  const cards = seats.map((seat) => {
    const inTop = top.includes(seat);
    const row = topFirst.filter((other) => top.includes(other) === inTop).sort((a, b) => a.x - b.x);
    return {
      x: (row.indexOf(seat) - (row.length - 1) / 2) * cardWidth * ROOM.x,
      y: rowCount === 1 ? (seat.y / rim.y) * slack : (inTop ? -0.5 : 0.5) * cardWidth * ROOM.y,
    };
  });
  return { cardWidth, cards };
}

/**
 * A seat's index among the points: the viewer, or seat 0, is at the bottom.
 * @param {Match} match
 * @param {number} seat
 */
export const placeOf = ({ you, seats }, seat) =>
  (seat - (you?.seat ?? 0) + seats.length) % seats.length;

/** @param {Point} point */
export const inPixels = ({ x, y }) => ({ x: `${x}px`, y: `${y}px` });
