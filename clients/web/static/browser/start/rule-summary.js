/** A table's rules, in words. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { count, dotted } from "../lib/words.js";
import { loadCatalog, paceInWords, presetNamed, presetTitle, usualRules } from "./catalog.js";
import { ruleInWords } from "./rule-words.js";

/** @typedef {import("./catalog.js").Catalog} Catalog */

/**
 * The rules that differ from the table's preset.
 * @param {Catalog} catalog
 * @param {Pick<Match, "preset" | "rules">} match
 */
function houseRules(catalog, { preset, rules }) {
  const named = presetNamed(catalog, preset);
  const usual = named ? usualRules(named, rules.players) : {};
  return Object.entries(rules)
    .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name]))
    .map(([name]) => name);
}

/**
 * A table's rules and pace in one line.
 * @param {Catalog} catalog @param {Match | MatchSummary} match
 */
export function tableSummary(catalog, match) {
  const { players, max_hands, hands_at_once = 1, target } = match.rules;
  const changed = houseRules(catalog, match).filter(
    (name) => !["max_hands", "hands_at_once", "target"].includes(name),
  );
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

/** Every rule, with house rules marked. @param {Pick<Match, "preset" | "rules">} game */
export async function everyRule(game) {
  const catalog = await loadCatalog();
  const changed = houseRules(catalog, game);
  const values = new Map(Object.entries(game.rules));
  return h(
    "dl",
    "facts rules",
    catalog.options.map((option) => [
      h("dt", {}, option.title, changed.includes(option.name) && h("b", {}, " (house rule)")),
      h("dd", {}, ruleInWords(option, values.get(option.name))),
    ]),
  );
}

/** @param {Match | MatchSummary} match */
export const rulesButton = (match) =>
  button("Rules of this table", async () => {
    const summary = h("p", {}, tableSummary(await loadCatalog(), match));
    openSheet("Rules of this table", summary, await everyRule(match));
  });
