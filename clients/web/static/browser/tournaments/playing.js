/** Going to a tournament's table. */

import { ensurePlayer } from "../account/identity.js";
import { api } from "../lib/api.js";
import { load, persist } from "../lib/connection.js";
import { matchAddress } from "../start/seating.js";
import { pathOf, tournamentAddress } from "./words.js";

/** Asking again gives the same match. @param {Api["Tournament"]} tournament */
export const tableAddress = async (tournament) =>
  matchAddress((await api.post(`${pathOf(tournament)}/play`)).id);

/** A daily deal needs no joining. @param {Api["Tournament"]} tournament */
export const canPlay = ({ you, date, status }) =>
  you ? you.can_play : date !== null && status === "running";

/** Straight to today's cards or, once they are played, to the standings. @type {DrawScreen} */
export async function dailyScreen(signal) {
  await persist(() => ensurePlayer(), signal);
  const daily = await load("/tournaments/daily", signal);
  const address = canPlay(daily)
    ? await persist(() => tableAddress(daily), signal)
    : tournamentAddress(daily.id);
  if (!signal.aborted) location.replace(address);
  return null;
}
