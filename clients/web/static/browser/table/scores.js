/** The score sheet. */

import { button } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { count, figure, listed } from "../lib/words.js";
import { isOver, isSet, nameOf, playedOut, sideOf, sides, teamName } from "./names.js";
import { lastHandExplained, openReview } from "./review.js";
import { seriesTable } from "./series.js";

/** The most names that a small phone has room for, side by side. */
const MOST_COLUMNS = 4;

/** @param {Rules} rules */
function ending({ target, end_when, max_hands, hands_at_once = 1, reset_at_target, teams }) {
  const limit = max_hands < 100 ? `, or after ${count(max_hands, "hand")}` : "";
  const verb = end_when === "reached" && !reset_at_target ? "reaches" : "goes over";
  const reset = reset_at_target ? ` A total of exactly ${target} drops to half.` : "";
  if (hands_at_once > 1 && max_hands <= hands_at_once) {
    return `The lowest total wins after ${count(max_hands, "hand")}.${reset}`;
  }
  const when = hands_at_once > 1 ? "at the end of the set in which" : "when";
  return `The lowest total wins ${when} ${teams ? "a team" : "someone"} ${verb} ${target}${limit}.${reset}`;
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

/** @param {Match} match @param {number} seat */
function sideHeading(match, seat) {
  const team = teamName(match, seat);
  const names = sideOf(match, seat).map((each) => nameOf(match, each));
  return [team, names.map((name) => h(team ? "small" : "span", "name", name))];
}

/** @param {number} score */
const cell = (score) => h("td", score ? "" : "muted", figure(score));

/** @param {Child[]} headings @param {Child[]} rest */
const table = (headings, ...rest) =>
  h(
    "table",
    "scores",
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    rest,
  );

/** @param {Child} heading @param {number[]} scores */
const row = (heading, scores) => h("tr", {}, h("th", { scope: "row" }, heading), scores.map(cell));

/** @param {Match} match @param {number} number */
const review = (match, number) =>
  set(
    button(number, () => openReview(match, number), "small"),
    { "aria-label": `Review hand ${number}` },
  );

/** @param {Match} match */
function rowForEachHand(match) {
  const seats = sides(match);
  return table(
    ["Hand", ...seats.map(({ seat }) => sideHeading(match, seat))],
    h(
      "tbody",
      {},
      match.scores.map((scores, index) =>
        row(
          review(match, index + 1),
          seats.map(({ seat }) => scores[seat]),
        ),
      ),
    ),
    h(
      "tfoot",
      {},
      row(
        "Total",
        seats.map(({ total }) => total),
      ),
    ),
  );
}

/** The latest hand comes first, and the earlier ones scroll sideways. @param {Match} match */
function rowForEachPlayer(match) {
  const hands = match.scores.map((_, index) => review(match, index + 1)).reverse();
  const rows = match.seats.map(({ seat, total }) =>
    row(sideHeading(match, seat), [total, ...match.scores.map((scores) => scores[seat]).reverse()]),
  );
  return h("div", "crowded", table(["Player", "Total", ...hands], h("tbody", {}, rows)));
}

/** @param {Match} match */
export function scoreSheet(match) {
  return [
    sides(match).length > MOST_COLUMNS ? rowForEachPlayer(match) : rowForEachHand(match),
    isSet(match) && leftOut(match),
    lastHandExplained(match),
    h(
      "p",
      "muted",
      ending(match.rules),
      match.scores.length > 0 && " Choose a hand's number to review it.",
    ),
    seriesTable(match),
  ];
}
