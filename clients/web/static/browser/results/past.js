/** Matches that are over, as they went for one player. */

import { h, spoken } from "../lib/dom.js";
import { dateOf } from "../lib/time.js";
import { capital, count, dotted, signed } from "../lib/words.js";
import { matchTitle } from "../start/matches.js";
import { matchAddress } from "../start/seating.js";
import { isDuplicate, teamName } from "../table/names.js";
import { pagedList } from "./pages.js";

/** @param {MatchSummary} match @param {string} playerId */
export const seatOf = ({ seats }, playerId) => seats.find(({ player }) => player?.id === playerId);

/** @param {number | null | undefined} change @param {string} about For a screen reader. */
export const ratingChange = (change, about) =>
  change != null && h("span", change < 0 ? "change" : "change up", spoken(about), signed(change));

/** @param {MatchSummary} match @param {Seat | undefined} seat */
function finish(match, seat) {
  if (!seat || !match.result || match.status !== "finished") return capital(match.status);
  const points = count(seat.total, "point");
  if (isDuplicate(match)) return points;
  if (seat.away) return "Did not finish";
  if (seat.absent) return "Absent, as a bot played too much of it";
  const place = (match.tournament_places ?? match.result.places)[seat.seat];
  if (place === null) return `No place, with ${points}`;
  return `${place === 1 ? "Won" : `Place ${place}`} with ${points}`;
}

/**
 * @param {import("../start/catalog.js").Catalog} catalog @param {string} playerId
 * @param {Api["MatchSummaryPage"]} first
 */
export function pastMatches(catalog, playerId, first) {
  /** @param {MatchSummary} match */
  function row(match) {
    const seat = seatOf(match, playerId);
    const team = seat && teamName(match, seat.seat);
    const when = dotted(team, dateOf(match.moved_at), match.tournament && "Tournament");
    return h(
      "li",
      {},
      h(
        "a",
        { href: matchAddress(match.id) },
        h(
          "span",
          "grow",
          finish(match, seat),
          h("small", {}, dotted(when, matchTitle(catalog, match, playerId))),
        ),
        ratingChange(seat?.rating_change, "Rating "),
      ),
    );
  }
  const isEmpty = !first.results.length && !first.damaged;
  return isEmpty ? h("p", "muted", "None yet.") : pagedList(first, row, "links");
}
