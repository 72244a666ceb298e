/** Makes the compiler check that a branch covers every phase, prompt, move or event. */

/**
 * Events that move no card. What they change is drawn from the match that comes after them.
 * @typedef {Extract<MatchEvent, {type: `match_${"started" | "paused" | "resumed" | "finished" |
 *   "cancelled" | "annulled" | "renamed"}` | "seat_changed" | "rematch_offered" | "deadline_changed" |
 *   "bots_woken" | "stop_voted" | "substitute_changed"}>} TableEvent
 */

/**
 * It compiles only once every other kind has a branch, so a new kind in the API fails the check.
 * At run time it shows nothing, as a later server may send a kind that this page does not know.
 * @param {TableEvent} _unhandled
 */
export const nothingFor = (_unhandled) => "";
