/** On the start page: the latest word from each of the player's tournaments. */

import { panel } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { nameIn, tournamentLine } from "./notices.js";
import { tournamentAddress } from "./words.js";

/** @param {HTMLElement} element */
export function createTournamentNews(element) {
  /** @type {Map<string, HTMLElement>} */
  const latest = new Map();

  /** @param {Api["Notification"]} item */
  function hear(item) {
    const id = item.tournament;
    const line = id && tournamentLine(item, h("a", { href: tournamentAddress(id) }, nameIn(item)));
    if (!id || !line) return;
    latest.set(id, h("p", {}, line));
    fill(element, panel("Your tournaments", [...latest.values()]));
  }
  return { hear };
}
