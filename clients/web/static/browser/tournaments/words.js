/** A tournament in words. */

import { count, listed } from "../lib/words.js";
import { paceInWords, presetTitle } from "../start/catalog.js";
import { dayAndTime, isAhead } from "./times.js";

/** @typedef {Api["Tournament"]} Tournament */

/** @param {string} id */
export const tournamentAddress = (id) => `#/tournaments/${id}`;

/** @param {Tournament} tournament @returns {`/tournaments/${string}`} */
export const pathOf = ({ id }) => `/tournaments/${id}`;

/** @param {Tournament} tournament */
export const isLive = ({ status }) => status === "open" || status === "running";

/** @param {number} percentage */
export const percent = (percentage) => `${Number(percentage.toFixed(1))}%`;

/** @param {Tournament} tournament @param {number} score */
export const scoreInWords = ({ format }, score) =>
  format === "duplicate" ? percent(score) : count(score, "point");

/** The marks keep right-to-left script from reordering its neighbours. @param {Api["Player"][]} players */
export const namesOf = (players) =>
  listed(players.map(({ display_name }) => `\u2068${display_name}\u2069`));

/** @param {number} days */
export function everyInWords(days) {
  if (days % 7 === 0) return days === 7 ? "every week" : `every ${days / 7} weeks`;
  return days === 1 ? "every day" : `every ${days} days`;
}

/** @param {Tournament} tournament */
export const seasonInWords = ({ season, next_season }) =>
  (season > 1 || next_season !== null) && `Season ${season}`;

/** @param {Tournament} tournament */
export const nextRoundInWords = ({ status, next_round_at: at }) =>
  status === "running" && at && isAhead(at) && `next on ${dayAndTime(at)}`;

/** @param {Tournament} tournament */
export function progress({ status, starts_at, ends_at, round, rounds }) {
  if (status === "open") return starts_at ? `Starts ${dayAndTime(starts_at)}` : "Not started yet";
  if (status !== "running") return status === "finished" ? "Finished" : "Cancelled";
  return ends_at ? `Open until ${dayAndTime(ends_at)}` : `Round ${round ?? 1} of ${rounds}`;
}

/** @param {import("../start/catalog.js").Catalog} catalog @param {Tournament} tournament */
export function summary(catalog, tournament) {
  const { format, preset, rules, hands, rounds, level, turn_seconds, entrants } = tournament;
  const { hands_at_once: atOnce = 1 } = rules;
  const dealt = atOnce < hands ? `${atOnce} at a time` : "together";
  const length = `${count(hands, "hand")}${atOnce > 1 ? `, dealt ${dealt}` : ""}`;
  const every = tournament.round_every_days;
  const spacing = every ? [`a round ${everyInWords(every)}`] : [];
  const play = rounds
    ? [`${count(rounds, "round")} of ${length}`, ...spacing, paceInWords(turn_seconds)]
    : [count(hands, "hand"), `against ${level} bots`];
  const name = format === "swiss" ? "Swiss" : "Duplicate";
  const only = entrants === "both" ? [] : [`${entrants} only`];
  return [name, presetTitle(catalog, preset), ...play, ...only].join(" · ");
}

/** @type {Record<Tournament["format"], string>} */
export const ABOUT = {
  duplicate:
    "Everyone plays the same hands against the same bots, whenever they like, so only skill separates them. There is one attempt, and no clock.",
  swiss:
    "Entrants play each other in rounds, each against others of like standing. Bots fill any spare seats.",
};
