/** A tournament in words. */

import { dateAndTime } from "../lib/time.js";
import { count } from "../lib/words.js";
import { paceInWords, presetTitle } from "../start/catalog.js";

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

/** @param {Tournament} tournament */
export function progress({ status, starts_at, ends_at, round, rounds }) {
  if (status === "open") return starts_at ? `Starts ${dateAndTime(starts_at)}` : "Not started yet";
  if (status !== "running") return status === "finished" ? "Finished" : "Cancelled";
  return ends_at ? `Open until ${dateAndTime(ends_at)}` : `Round ${round ?? 1} of ${rounds}`;
}

/** @param {import("../start/catalog.js").Catalog} catalog @param {Tournament} tournament */
export function summary(catalog, tournament) {
  const { format, preset, rules, hands, rounds, level, turn_seconds, entrants } = tournament;
  const { hands_at_once: atOnce = 1 } = rules;
  const dealt = atOnce < hands ? `${atOnce} at a time` : "together";
  const length = `${count(hands, "hand")}${atOnce > 1 ? `, dealt ${dealt}` : ""}`;
  const play = rounds
    ? [`${count(rounds, "round")} of ${length}`, paceInWords(turn_seconds)]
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
