/** Who may do what for a table. The server decides; these keep from offering what it would refuse. */

import { isOver } from "../table/names.js";

/** A person who is playing their own seat. @param {Seat} seat */
export const isPresent = ({ kind, away }) => kind === "player" && !away;

/** @param {Seat} seat */
export const isGone = ({ away }) => away === "left" || away === "removed";

/** @param {Match} match */
const isHost = (match) =>
  !!match.you &&
  match.you.seat === match.host_seat &&
  !isOver(match) &&
  !isGone(match.seats[match.you.seat]);

/** @param {Match} match */
const isFriendly = ({ rated, tournament }) => !rated && !tournament;

/** @param {Match} match */
export const mayName = (match) => isHost(match) && isFriendly(match) && !match.quick;

/** @param {Match} match */
export const maySubstitute = (match) =>
  isHost(match) && isFriendly(match) && match.visibility === "private";

/** @param {Match} match */
export const mayVote = (match) =>
  !!match.you &&
  match.status === "active" &&
  isFriendly(match) &&
  isPresent(match.seats[match.you.seat]);
