/** A tournament's notifications in words. */

import { h } from "../lib/dom.js";

/** @param {Api["Notification"]} item @param {Child} name */
function withdrawn({ cause }, name) {
  const why =
    cause === "suspension" ? "while your account was suspended" : "after two absences in a row";
  return ["You were withdrawn from ", name, ` ${why}. Its page says if you can come back.`];
}

/** @param {Api["Notification"]} item @param {Child} name */
function placeChanged({ rank, out_of, previous_rank }, name) {
  if (!rank) return ["You no longer have a place in ", name, "."];
  const before = previous_rank && previous_rank !== rank ? ` It was ${previous_rank}.` : "";
  return ["Your place in ", name, ` is now ${rank} of ${out_of}.${before}`];
}

/** @type {Record<string, string>} */
const VOIDED_BY = {
  moderator: "a moderator set it aside",
  damage: "the server could not read it",
  absence: "a bot played too much of it for you",
};

/** @param {Api["Notification"]} item @param {Child} name */
function voided({ round, cause }, name) {
  const why = VOIDED_BY[cause ?? "moderator"];
  const which = round ? `Your match in round ${round} of ` : "Your attempt in ";
  return [which, name, ` counts for nothing, because ${why}.`];
}

/** @satisfies {Partial<Record<Api["Notification"]["type"], (item: Api["Notification"], name: Child) => Child>>} */
const LINES = {
  tournament_entered: (_, name) => ["You were entered in the next season of ", name, "."],
  tournament_started: (_, name) => [name, " has started."],
  round_started: ({ round }, name) => [name, `: round ${round} has started.`],
  rounds_moved: (_, name) => [
    "The rounds of ",
    name,
    " have new dates. Check your calendar, and any that you sit out.",
  ],
  tournament_finished: ({ rank, out_of }, name) => [
    name,
    rank ? ` has finished. You are in place ${rank} of ${out_of}.` : " has finished.",
  ],
  tournament_cancelled: (_, name) => [name, " has been cancelled."],
  tournament_removed: (_, name) => ["Your entry in ", name, " has been removed."],
  tournament_withdrawn: withdrawn,
  place_changed: placeChanged,
  result_voided: voided,
};

/** @param {Api["Notification"]} item */
export const aboutTournament = (item) =>
  LINES[/** @type {keyof LINES} */ (item.type)](
    item,
    h("bdi", {}, item.tournament_name ?? "a tournament"),
  );
