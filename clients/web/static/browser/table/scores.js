/** The score sheet: a row for each hand. */

import { button } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { count, figure } from "../lib/words.js";
import { nameOf } from "./names.js";
import { openReview } from "./review.js";

/** @param {Rules} rules */
function ending({ target, end_when, max_hands, reset_at_target }) {
  const limit = max_hands < 100 ? `, or after ${count(max_hands, "hand")}` : "";
  const verb = end_when === "reached" && !reset_at_target ? "reaches" : "goes over";
  const reset = reset_at_target ? ` A total of exactly ${target} drops to half.` : "";
  return `The lowest total wins when someone ${verb} ${target}${limit}.${reset}`;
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
    h(
      "p",
      "muted",
      ending(match.rules),
      match.scores.length > 0 && " Choose a hand's number to review it.",
    ),
  ];
}
