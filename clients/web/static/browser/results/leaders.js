/** The highest ratings, at `#/leaderboard` or `#/leaderboard/PRESET`. */

import { ensurePlayer } from "../account/identity.js";
import { load, persist } from "../lib/connection.js";
import { checkbox, field, linkButton, page, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count, dotted, figure } from "../lib/words.js";
import { loadCatalog, presetChoices } from "../start/catalog.js";
import { profileLink } from "../table/seats.js";
import { filteredList } from "./filtered.js";
import { pagedList } from "./pages.js";

/** @type {["people" | "established" | "programs", string][]} */
const BOARDS = [
  ["people", "People"],
  ["established", "Established"],
  ["programs", "Programs"],
];
const ABOUT =
  "Ratings come from rated quick matches. One is provisional until its player has played the worth " +
  "of 10 full matches. Short matches and repeated opponents count for less, and a bot's play not at all.";

/** @param {Api["Leader"] | Api["Rating"]} rated */
export const experience = ({ matches, provisional }) =>
  dotted(count(matches, "match", "matches"), provisional && "provisional");

/** @type {DrawScreen} */
export async function leaderboardScreen(signal, chosen) {
  await persist(() => ensurePlayer(), signal);
  const [catalog, me] = await Promise.all([loadCatalog(signal), load("/me", signal)]);
  const [preset, board] = [select(presetChoices(catalog), chosen), select(BOARDS)];
  const nearMe = checkbox(false);
  // So that Back, from a profile, comes to the same preset.
  preset.addEventListener("change", () =>
    history.replaceState(null, "", `#/leaderboard/${preset.value}`),
  );
  /** @param {Api["Leader"]} leader */
  const row = (leader) =>
    h(
      "li",
      leader.player.id === me.id ? "own" : "",
      h("span", "place", leader.rank),
      h("span", "grow", profileLink(leader.player), h("small", {}, experience(leader))),
      h("b", {}, figure(leader.rating)),
    );
  const list = await filteredList([preset, board, nearMe], async () => {
    const first = await load(`/leaderboards/${preset.value}`, signal, {
      limit: 20,
      established: board.value === "established" || undefined,
      automated: board.value === "programs" || undefined,
      around: nearMe.checked ? "me" : undefined,
    });
    return first.results.length
      ? pagedList(first, row, "standings leaders")
      : h("p", "muted", "Nobody is on this board yet.");
  });
  return page(
    "Leaderboard",
    h(
      "div",
      "panel stack",
      h("div", "row roomy", field("Preset", preset), field("Board", board)),
      !me.guest && field("Around my place", nearMe),
    ),
    list,
    h("p", "muted", ABOUT),
    me.guest
      ? linkButton("Sign up to play rated", "#/account")
      : linkButton("Play rated", "#/lobby"),
  );
}
