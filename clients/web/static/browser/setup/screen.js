/** Setting up a table: against bots at `#/new`, or with friends at `#/new/friends`. */

import { ensurePlayer } from "../account/identity.js";
import { createNameField } from "../account/name.js";
import { checkbox, field, form, options, page, panel, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import {
  LENGTHS,
  levelChoices,
  loadCatalog,
  PACES,
  presetChoices,
  presetNamed,
  usualRules,
} from "../start/catalog.js";
import { takeSeat } from "../start/seating.js";
import { createRuleFields } from "./rule-fields.js";

const ASKED_ELSEWHERE = ["players", "max_hands"];
const SLOW_SECONDS = 3600;

/**
 * The preset, the size of the table, and house rules.
 * @param {import("../start/catalog.js").Catalog} catalog
 */
export function createGame(catalog) {
  const preset = select(presetChoices(catalog));
  const players = h("select");
  const about = h("span");
  const house = createRuleFields(
    catalog.options.filter(({ name }) => !ASKED_ELSEWHERE.includes(name)),
  );
  const chosen = () => presetNamed(catalog, preset.value) ?? catalog.presets[0];
  const showRules = () => house.show(usualRules(chosen(), Number(players.value)));
  function showPreset() {
    const {
      description,
      rules,
      players: { allowed },
    } = chosen();
    fill(about, description);
    fill(
      players,
      options(
        allowed.map((size) => [size, String(size)]),
        rules.players,
      ),
    );
    showRules();
  }
  preset.addEventListener("change", showPreset);
  players.addEventListener("change", showRules);
  showPreset();
  return { preset, players, about, house };
}

/** @type {DrawScreen} */
export async function setupScreen(signal, company) {
  const withFriends = company === "friends";
  const catalog = await loadCatalog(signal);
  const name = withFriends ? await createNameField(signal) : null;
  const { preset, players, about, house } = createGame(catalog);
  const level = select(levelChoices(catalog), catalog.defaultLevel);
  const aboutLevel = h("span");
  const showLevel = () => fill(aboutLevel, catalog.levels[level.selectedIndex].description);
  level.addEventListener("change", showLevel);
  showLevel();
  const pace = select([...PACES, ["", "No clock"]], withFriends ? 60 : "");
  const length = select(LENGTHS);
  // A full match is some 600 turns in a row, which would take months at a slow pace.
  pace.addEventListener("change", () => {
    if (withFriends && Number(pace.value) >= SLOW_SECONDS && !length.selectedIndex)
      length.value = "2";
  });
  const [listed, hints, finishEarly] = [checkbox(false), checkbox(false), checkbox(true)];

  async function create() {
    /** @type {Api["NewSeatRequest"]} */
    const other = withFriends ? { kind: "open" } : { kind: "bot", level: level.value };
    /** @type {Api["NewMatchRequest"]} */
    const body = {
      preset: preset.value,
      rules: { ...house.read(), max_hands: Number(length.value) },
      seats: [{ kind: "me" }, ...Array(Number(players.value) - 1).fill(other)],
      turn_seconds: Number(pace.value) || null,
      visibility: listed.checked ? "public" : "private",
      hints: hints.checked,
      finish_early: finishEarly.checked,
    };
    await ensurePlayer(name?.changed());
    await takeSeat("/matches", body);
  }

  const fields = [
    panel(
      "The game",
      field("Preset", preset, about),
      h("div", "row", field("Players", players), field("Length", length)),
    ),
    panel(
      "The table",
      name?.element ?? field("Bot level", level, aboutLevel),
      field("Pace", pace, "The time for each turn. When it runs out, a bot makes that move."),
      field(
        "Skip empty tricks",
        finishEarly,
        "A hand is played out once no play can change a score.",
      ),
      withFriends && [
        field("List it in the lobby", listed, "Anyone can then join or watch."),
        field("Allow hints", hints),
      ],
    ),
    h("details", "panel", h("summary", {}, "House rules", house.tally), house.element),
  ];
  return page(
    withFriends ? "Play with friends" : "Custom match",
    form(fields, withFriends ? "Open the table" : "Deal", create),
  );
}
