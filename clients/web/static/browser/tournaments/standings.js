/** Who has entered, and how they stand. */

import { h } from "../lib/dom.js";
import { count, dotted, figure } from "../lib/words.js";
import { pagedList } from "../results/pages.js";
import { profileLink } from "../table/seats.js";
import { scoreInWords } from "./words.js";

/** @param {Api["Tournament"]} tournament @param {Api["Standing"]} standing */
function notes({ format, hands }, { played, absences, points_per_hand, status }) {
  return dotted(
    format === "swiss" ? count(played, "round") : `${played} of ${count(hands, "hand")}`,
    !!absences && count(absences, "absence"),
    points_per_hand !== null && `${figure(points_per_hand)} a hand`,
    status !== "entered" && status,
  );
}

/** Until someone has a result of their own, all share first place. @param {Api["Standings"]} standings */
export const hasResults = ({ results, you }) =>
  [...results, you].some((line) => line && line.played > line.absences);

/** @param {Api["Tournament"]} tournament @param {Api["Standings"]} standings */
export function standingsList(tournament, standings) {
  const isOver = tournament.status === "finished";
  if (!standings.count)
    return h("p", "muted", isOver ? "Nobody has a place." : "Nobody is ranked yet.");
  const hasPlaces = hasResults(standings);
  /** @param {Api["Standing"]} standing */
  const score = ({ compared, score }) =>
    compared ? h("b", {}, scoreInWords(tournament, score)) : h("small", {}, "No rival");
  /** @param {Api["Standing"]} standing */
  const row = (standing) =>
    h(
      "li",
      standing.player.id === standings.you?.player.id ? "own" : "",
      hasPlaces && h("span", "place", standing.rank),
      h("span", "grow", profileLink(standing.player), h("small", {}, notes(tournament, standing))),
      hasPlaces && score(standing),
    );
  return [
    !hasPlaces && h("p", "muted", "Nobody has a result yet."),
    pagedList(standings, row, "standings"),
  ];
}

/** @param {Api["EntrantPage"]} first @param {(player: Api["Player"]) => Child} [action] */
export function entrantList(first, action = () => null) {
  if (!first.results.length) return h("p", "muted", "Nobody has entered yet.");
  return pagedList(first, ({ player, status }) =>
    h(
      "li",
      {},
      h("span", "grow", profileLink(player), status !== "entered" && h("small", {}, status)),
      action(player),
    ),
  );
}
