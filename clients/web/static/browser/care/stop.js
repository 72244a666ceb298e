/** The vote to end a match early. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { askFirst } from "../lib/sheet.js";
import { namesOf } from "../table/names.js";
import { change, pathOf, section, settle } from "./live.js";
import { isPresent, mayVote } from "./roles.js";

/** Those who would have to agree, and have not. @param {Match} match */
const yetToVote = ({ seats, stop_votes }) =>
  seats
    .filter((seat) => isPresent(seat) && !stop_votes.includes(seat.seat))
    .map(({ seat }) => seat);

/** @param {Match} match */
const consequence = ({ scores }) =>
  scores.length
    ? `It finishes on the ${scores.length > 1 ? `${scores.length} hands` : "one hand"} scored so far, and no other hand counts.`
    : "No hand has been scored, so it is cancelled, with no winner.";

/** Looks afresh, since another vote may have made this one the last. @param {MatchPath} path */
async function vote(path) {
  const match = await api.get(path);
  const send = () => change(match, api.put(`${path}/stop`));
  if (yetToVote(match).join() !== String(match.you?.seat)) return send();
  const effect = `Your vote ends the match at once, and cannot be taken back. ${consequence(match)}`;
  askFirst("End the match?", effect, "End the match", send);
  settle(document.querySelector("dialog[open]") ?? undefined);
}

/** @param {Match} match */
function content(match) {
  const { you, stop_votes: votes } = match;
  if (!you || (!votes.length && !mayVote(match))) return null;
  const path = pathOf(match);
  const withdraw = () => change(match, api.delete(`${path}/stop`));
  return [
    h("h3", {}, "End the match early"),
    votes.length > 0 &&
      h(
        "dl",
        "facts",
        [h("dt", {}, "Voted to end"), h("dd", {}, namesOf(match, votes))],
        [h("dt", {}, "Not yet"), h("dd", {}, namesOf(match, yetToVote(match)) || "Nobody")],
      ),
    votes.includes(you.seat)
      ? button("Withdraw my vote", withdraw)
      : mayVote(match) && button("Vote to end", () => vote(path), "danger"),
    h("small", {}, `The match ends once everyone who is present agrees. ${consequence(match)}`),
  ];
}

export const createStopVote = () =>
  section(
    (match) => [match.stop_votes, yetToVote(match), match.scores.length, mayVote(match)],
    content,
  );
