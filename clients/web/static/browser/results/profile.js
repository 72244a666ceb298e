/** A player's bio, ratings, statistics and matches: `#/players/ID`, or one's own at `#/players`. */

import { ensurePlayer } from "../account/identity.js";
import { load, persist } from "../lib/connection.js";
import { linkButton, page, panel } from "../lib/controls.js";
import { h, setVariables } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dateOf } from "../lib/time.js";
import { count, dotted, figure } from "../lib/words.js";
import { listOr } from "../people/rows.js";
import { loadCatalog, presetTitle } from "../start/catalog.js";
import { experience } from "./leaders.js";
import { pastMatches, ratingChange, seatOf } from "./past.js";
import { relations } from "./relations.js";

/** @typedef {import("../start/catalog.js").Catalog} Catalog */

/** @param {Api["PublicProfile"]} player */
function identity({ id, display_name, automated, created_at, daily_streak }) {
  const [initial] = display_name.toUpperCase();
  const picture = h(
    "span",
    { class: "avatar", "aria-hidden": "true" },
    automated ? icon("bot") : initial,
  );
  const facts = dotted(
    automated && "A program",
    `Joined ${dateOf(created_at)}`,
    daily_streak > 0 && `Daily deal streak: ${count(daily_streak, "day")}`,
  );
  return h(
    "div",
    "identity",
    setVariables(picture, { hue: Number.parseInt(id.slice(0, 4), 16) % 360 }),
    h("div", "grow", h("h2", {}, h("bdi", {}, display_name)), h("small", {}, facts)),
  );
}

/** @param {Catalog} catalog @param {Api["PublicProfile"]} player @param {MatchSummary[]} recent */
function ratingsPanel(catalog, { id, ratings }, recent) {
  const rows = ratings.map((rating) => {
    const last = recent.find(({ rated, preset }) => rated && preset === rating.preset);
    const about = dotted(
      !!rating.rank && `Rank ${rating.rank}`,
      experience(rating),
      rating.provisional && `${Math.floor(10 * rating.played)}% of the way to established`,
    );
    return h(
      "li",
      {},
      h(
        "a",
        { href: `#/leaderboard/${rating.preset}` },
        h("span", "grow", presetTitle(catalog, rating.preset), h("small", {}, about)),
        h("span", "figure", figure(rating.rating)),
        ratingChange(last && seatOf(last, id)?.rating_change, "Last change "),
      ),
    );
  });
  const list = listOr(rows, "None yet. A rated quick match gives one.");
  list.classList.add("links");
  return panel("Ratings", list);
}

/** @param {Record<string, string | number>} figures By their names. */
function tiles(figures) {
  const each = Object.entries(figures).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", "figure", value)),
  );
  return h("dl", "figures", each);
}

/** @param {Api["Statistics"]} statistics */
function statisticsPanel(statistics) {
  const { matches, wins, points_per_hand: mean } = statistics;
  if (!matches) return panel("Statistics", h("p", "muted", "They start with a finished match."));
  const figures = {
    Matches: matches,
    [`Wins (${Math.round((100 * wins) / matches)}%)`]: wins,
    Hands: statistics.hands,
    "Points a hand": mean === null ? "–" : figure(Number(mean.toFixed(1))),
    "Moons shot": statistics.moons,
    "Queens taken": statistics.queens_taken,
    Timeouts: statistics.timeouts,
    Abandoned: statistics.abandoned,
  };
  return panel("Statistics", tiles(figures));
}

/** @param {Api["HeadToHead"]} record */
function recordPanel({ matches, wins, losses, draws }) {
  const figures = { Matches: matches, "You ahead": wins, "They ahead": losses, Level: draws };
  return panel("Head to head", tiles(figures));
}

/** @type {DrawScreen} */
export async function profileScreen(signal, who) {
  await persist(() => ensurePlayer(), signal);
  const [catalog, me] = await Promise.all([loadCatalog(signal), load("/me", signal)]);
  const player = await load(`/players/${who || me.id}`, signal);
  const isOwn = player.id === me.id;
  const [recent, actions] = await Promise.all([
    load(`/players/${player.id}/matches`, signal, { limit: 10 }),
    isOwn ? linkButton("Edit name and bio", "#/account/profile") : relations(player, signal),
  ]);
  return page(
    isOwn ? "Your profile" : "Profile",
    h(
      "section",
      "panel stack",
      identity(player),
      player.bio && h("p", { class: "bio", dir: "auto" }, player.bio),
      actions,
    ),
    player.head_to_head && recordPanel(player.head_to_head),
    ratingsPanel(catalog, player, recent.results),
    statisticsPanel(player.statistics),
    panel("Public matches", pastMatches(catalog, player.id, recent)),
    isOwn
      ? linkButton("All your past matches", "#/history")
      : linkButton("Your matches together", `#/history/${player.id}`),
  );
}
