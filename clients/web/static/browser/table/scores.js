/** The score sheet: a row for each hand. */

import { button } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { count, figure, listed } from "../lib/words.js";
import { isOver, isSet, nameOf, playedOut } from "./names.js";
import { openReview } from "./review.js";
import { seriesTable } from "./series.js";

/** @param {Rules} rules */
function ending({ target, end_when, max_hands, hands_at_once = 1, reset_at_target }) {
  const limit = max_hands < 100 ? `, or after ${count(max_hands, "hand")}` : "";
  const verb = end_when === "reached" && !reset_at_target ? "reaches" : "goes over";
  const reset = reset_at_target ? ` A total of exactly ${target} drops to half.` : "";
  if (hands_at_once > 1 && max_hands <= hands_at_once) {
    return `The lowest total wins after ${count(max_hands, "hand")}.${reset}`;
  }
  const when = hands_at_once > 1 ? "at the end of the set in which" : "when";
  return `The lowest total wins ${when} someone ${verb} ${target}${limit}.${reset}`;
}

/** The hands of a set that are not in the totals. @param {Match} match */
function leftOut(match) {
  const next = match.scores.length + 1;
  const played = playedOut(match).filter((number) => number > next);
  const open = match.open_hands.filter(({ number }) => number >= next).length - played.length;
  const [kind, fate] = isOver(match)
    ? ["unfinished hand", `but not counted, as hand ${next} was not finished`]
    : ["open hand", `waiting for hand ${next}`];
  const which = `${played.length > 1 ? "Hands" : "Hand"} ${listed(played.map(String))}`;
  return [
    open > 0 && h("p", {}, `The totals leave out ${count(open, kind)}.`),
    played.length > 0 && h("p", {}, `${which}: played, ${fate}.`),
  ];
}

/** @param {Match} match */
export function scoreSheet(match) {
  /** @param {Child} label @param {number[]} scores */
  const row = (label, scores) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      scores.map((score) => h("td", score ? "" : "muted", figure(score))),
    );
  /** @param {number} number */
  const review = (number) =>
    set(
      button(number, () => openReview(match, number), "small"),
      { "aria-label": `Review hand ${number}` },
    );
  const table = h(
    "table",
    match.seats.length > 5 ? "scores crowded" : "scores",
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, "Hand"),
        match.seats.map(({ seat }) =>
          h("th", { scope: "col" }, h("span", {}, nameOf(match, seat))),
        ),
      ),
    ),
    h(
      "tbody",
      {},
      match.scores.map((scores, index) => row(review(index + 1), scores)),
    ),
    h(
      "tfoot",
      {},
      row(
        "Total",
        match.seats.map(({ total }) => total),
      ),
    ),
  );
  return [
    table,
    isSet(match) && leftOut(match),
    h(
      "p",
      "muted",
      ending(match.rules),
      match.scores.length > 0 && " Choose a hand's number to review it.",
    ),
    seriesTable(match),
  ];
}
