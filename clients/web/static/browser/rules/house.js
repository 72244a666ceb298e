/** How a table's rules differ from its preset's. */

import { presetNamed } from "../start/catalog.js";

/**
 * What a preset gives for the rules that are not chosen.
 * @param {Api["Preset"]} preset
 * @param {Pick<Rules, "players"> & Partial<Rules>} chosen
 * @returns {Record<string, any>}
 */
export function usualRules(preset, { players, decks, kitty = "off" }) {
  const usesEveryCard = decks === 2 || kitty !== "off";
  return {
    ...preset.rules,
    ...preset.by_players[players],
    ...(usesEveryCard && { removed_cards: [] }),
  };
}

/**
 * The names of the rules that differ from the preset's. A match's length is no house rule.
 * @param {import("../start/catalog.js").Catalog} catalog @param {Pick<Match, "preset" | "rules">} game
 */
export function houseRules(catalog, { preset, rules }) {
  const named = presetNamed(catalog, preset);
  const usual = named ? usualRules(named, rules) : {};
  return Object.entries(rules)
    .filter(([name]) => !["players", "max_hands", "hands_at_once"].includes(name))
    .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name]))
    .map(([name]) => name);
}
