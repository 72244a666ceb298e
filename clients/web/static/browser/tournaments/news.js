/** On the start page: the latest word from each of the player's tournaments. */

import { load } from "../lib/connection.js";
import { panel } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { tournamentAddress } from "./words.js";

/** @param {Api["Notification"]} item */
function inWords({ type, round, rank, out_of }) {
  if (type === "tournament_started") return " has started.";
  if (type === "round_started") return `: round ${round} has started.`;
  if (type === "tournament_cancelled") return " has been cancelled.";
  if (type === "tournament_removed") return ": your entry has been removed.";
  if (type !== "tournament_finished") return null;
  return rank ? ` has finished. You are in place ${rank} of ${out_of}.` : " has finished.";
}

/** @param {string} id @param {AbortSignal} signal */
function linkTo(id, signal) {
  const name = h("bdi", {}, "A tournament");
  // Whoever has left a private one can no longer read its name.
  load(`/tournaments/${id}`, signal).then((found) => fill(name, found.name), console.warn);
  return h("a", { href: tournamentAddress(id) }, name);
}

/** @param {HTMLElement} element @param {AbortSignal} signal */
export function createTournamentNews(element, signal) {
  /** @type {Map<string, {link: HTMLElement, words: string}>} */
  const latest = new Map();

  /** @param {Api["Notification"]} item */
  function hear(item) {
    const [id, words] = [item.tournament, inWords(item)];
    if (!id || !words) return;
    latest.set(id, { link: latest.get(id)?.link ?? linkTo(id, signal), words });
    const lines = [...latest.values()].map((each) => h("p", {}, each.link, each.words));
    fill(element, panel("Your tournaments", lines));
  }
  return { hear };
}
