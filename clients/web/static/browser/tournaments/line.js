/** Stepping through a hand as somebody played it, a trick at a time, with every card face up. */

import { sorted } from "../cards/cards.js";
import { smallCard, smallCards } from "../cards/face.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { count } from "../lib/words.js";
import { PLAYED_OUT } from "../table/last-trick.js";
import { BOT_NAMES } from "../table/names.js";

/** @param {Api["Trick"]} trick @param {number} seat */
const cardOf = ({ leader, cards }, seat) => cards[(seat - leader + cards.length) % cards.length];

/** @param {Api["ScoredHand"]} hand @param {string[]} names */
const theDeal = ({ deal, passes }, names) =>
  names.map((name, seat) =>
    h(
      "li",
      "decision",
      h("b", {}, h("bdi", {}, name)),
      smallCards(sorted(deal[seat])),
      passes && h("p", {}, "Passes ", smallCards(passes[seat])),
    ),
  );

/** @param {Api["ScoredHand"]} hand @param {string[]} names @param {number} index */
function theTrick({ tricks }, names, index) {
  const [trick, ...later] = tricks.slice(index);
  return trick.cards.map((card, place) => {
    const seat = (trick.leader + place) % names.length;
    const takes = seat === trick.winner;
    const left = sorted(later.map((each) => cardOf(each, seat)));
    const taking = takes && ` takes it: ${count(trick.points, "point")}`;
    return h(
      "li",
      {},
      smallCard(card, takes ? "winning" : ""),
      h("div", "grow", h("p", {}, h("b", {}, h("bdi", {}, names[seat])), taking), smallCards(left)),
    );
  });
}

/**
 * @param {string} who
 * @param {Api["ScoredHand"]} hand
 * @param {number} seat
 * @param {() => unknown} back
 */
export function openLine(who, hand, seat, back) {
  const names = hand.deal.map((_, number) => (number === seat ? who : BOT_NAMES[number]));
  const [heading, cards] = [h("h3", { "aria-live": "polite" }), h("ul", "list")];
  const filledIn = h("p", "muted slot");
  const steps = hand.tricks.length + 1;
  let step = 0;
  /** @param {number} by */
  function move(by) {
    step = (step + by + steps) % steps;
    fill(heading, step ? `Trick ${step} of ${steps - 1}` : "The deal");
    const why = hand.tricks[step - 1]?.played_out;
    fill(filledIn, why && PLAYED_OUT[why]);
    fill(cards, step ? theTrick(hand, names, step - 1) : theDeal(hand, names));
  }
  move(0);
  const buttons = [button("Previous", () => move(-1)), button("Next", () => move(1), "primary")];
  openSheet(
    `Hand ${hand.number}, card by card`,
    h("div", "row", buttons),
    heading,
    filledIn,
    cards,
    button("Back to the results", back),
  );
}
