/** What has changed among the people at a table since this device last showed it. */

import { recall, remember } from "../lib/storage.js";
import { nameOf, namesOf } from "../table/names.js";

const TABLES_REMEMBERED = 50;

/** @type {Record<string, string>} */
const AWAY = {
  timeout: "ran out of time, so a bot stands in until they return",
  left: "has left, so a bot has their seat",
  removed: "was removed, so a bot has their seat",
};

/** Who holds each seat, and who has voted. It keeps ids, and no names. @param {Match} match */
export const company = ({ seats, stop_votes }) => ({
  seats: seats.map(({ player, away, substitute }) => ({
    id: player?.id ?? null,
    away,
    invited: substitute?.id ?? null,
  })),
  votes: stop_votes,
});

/** @typedef {ReturnType<typeof company>} Company */

/** @returns {[string, Company][]} */
const remembered = () => recall("company") ?? [];

/** On a first visit, all that is out of the ordinary is news. @param {Match} match */
export const lastSeen = (match) =>
  new Map(remembered()).get(match.id) ?? {
    seats: company(match).seats.map(({ id }) => ({ id, away: null, invited: null })),
    votes: [],
  };

/** @param {Match} match */
export function noteSeen(match) {
  const others = remembered().filter(([id]) => id !== match.id);
  remember("company", [[match.id, company(match)], ...others].slice(0, TABLES_REMEMBERED));
}

/** @param {Match} match @param {Seat} now @param {Company["seats"][number]} before */
function ofSeat(match, { seat, player, away, substitute }, before) {
  const name = nameOf(match, seat);
  const isNew = !!player && player.id !== before.id;
  const invited = substitute && `\u2068${substitute.display_name}\u2069`;
  // A seat also changes hands when a guest is merged into an account.
  return [
    isNew && `${name} has taken over a seat${before.away ? " as a substitute" : ""}.`,
    away && (isNew || away !== before.away) && `${name} ${AWAY[away]}.`,
    !away && before.away && !isNew && `${name} is back.`,
    substitute &&
      substitute.id !== before.invited &&
      `${invited} is invited ${substitute.id === player?.id ? "back" : `to take over from ${name}`}.`,
    !substitute && before.invited && !isNew && `The invitation to take over from ${name} is off.`,
  ];
}

/** Sentences about the others, since `before`. @param {Match} match @param {Company} before */
export function newsSince(match, before) {
  const others = match.seats.filter(({ seat }) => seat !== match.you?.seat);
  const [voted, withdrew] = [true, false].map((votes) =>
    others
      .filter(({ seat, away }) => !away && before.votes.includes(seat) !== votes)
      .map(({ seat }) => seat)
      .filter((seat) => match.stop_votes.includes(seat) === votes),
  );
  return [
    ...others.flatMap((seat) => ofSeat(match, seat, before.seats[seat.seat])),
    voted.length > 0 && `${namesOf(match, voted)} voted to end the match.`,
    withdrew.length > 0 && `${namesOf(match, withdrew)} took back a vote to end the match.`,
  ].filter((line) => typeof line === "string");
}
