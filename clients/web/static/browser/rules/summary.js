/** A table's rules, in words. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { count, dotted } from "../lib/words.js";
import { loadCatalog, paceInWords, presetTitle } from "../start/catalog.js";
import { houseRules } from "./house.js";
import { everyRule } from "./list.js";

/**
 * A table's rules and pace in one line.
 * @param {import("../start/catalog.js").Catalog} catalog @param {Match | MatchSummary} match
 */
export function tableSummary(catalog, match) {
  const { players, max_hands, hands_at_once = 1, target } = match.rules;
  const changed = houseRules(catalog, match).filter((name) => name !== "target");
  const length = max_hands < 100 ? count(max_hands, "hand") : `to ${target}`;
  const isOneSet = max_hands > 1 && max_hands <= hands_at_once;
  return dotted(
    presetTitle(catalog, match.preset),
    changed.length > 0 && "house rules",
    `${players} players`,
    isOneSet ? `one set of ${length}` : length,
    hands_at_once > 1 && !isOneSet && `in sets of ${hands_at_once}`,
    paceInWords(match.turn_seconds),
    match.rated && "rated",
    match.custom_deals && "prepared deals",
  );
}

/** @param {Match | MatchSummary} match */
export async function openRules(match) {
  const summary = h("p", {}, tableSummary(await loadCatalog(), match));
  openSheet("Rules of this table", summary, await everyRule(match));
}

/** @param {Match | MatchSummary} match */
export const rulesButton = (match) => button("Rules of this table", () => openRules(match));
