/** The form that makes a tournament of either format. At `weekly`, it starts as a weekly Swiss. */

import { api, Unanswered } from "../lib/api.js";
import { checkbox, field, fieldFor, form, page, panel, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { explain, toast } from "../lib/toast.js";
import { capital } from "../lib/words.js";
import { createGame } from "../setup/screen.js";
import { levelChoices, loadCatalog, PACES } from "../start/catalog.js";
import { SLOW_SECONDS } from "../table/names.js";
import { createSignUp } from "./sign-up.js";
import { instant } from "./times.js";
import { ABOUT, everyInWords, tournamentAddress } from "./words.js";

/** @param {unknown} error */
const tellOfNoEntry = (error) =>
  toast(
    error instanceof Unanswered
      ? "It is set up. If this page offers “Join”, you are not entered yet."
      : `It is set up, but you are not entered. ${explain(error)}`,
  );

/** @param {number} value */
const wholeNumber = (value) => h("input", { type: "number", min: 1, value, required: true });

/** @type {[number | "", string][]} */
const SPACINGS = [
  ["", "When the last one ends"],
  ...[1, 2, 3, 7, 14, 28].map(
    (days) => /** @type {[number, string]} */ ([days, capital(everyInWords(days))]),
  ),
];

/** @type {DrawScreen} */
export async function organiseScreen(signal, kind) {
  const isWeekly = kind === "weekly";
  const [catalog, signUp] = await Promise.all([loadCatalog(signal), createSignUp(signal)]);
  const name = h("input", { maxlength: 60, required: true });
  const format = select(
    [
      ["duplicate", "Duplicate"],
      ["swiss", "Swiss"],
    ],
    isWeekly ? "swiss" : "duplicate",
  );
  const { preset, players, about, house } = createGame(catalog, ["hands_at_once"]);
  const [hands, rounds] = [wholeNumber(4), wholeNumber(isWeekly ? 6 : 3)];
  const spacing = select(SPACINGS, isWeekly ? 7 : "");
  const level = select(levelChoices(catalog), catalog.defaultLevel);
  const pace = select(PACES, 60);
  const [starts, ends] = [0, 1].map(() => h("input", { type: "datetime-local" }));
  const entrants = select([
    ["both", "People and programs"],
    ["people", "People only"],
    ["programs", "Programs only"],
  ]);
  const [listed, finishEarly] = [checkbox(false), checkbox(true)];
  const plays = checkbox(isWeekly);
  const playsField = field("Enter me too", plays, "An organiser plays only if they join.");
  entrants.addEventListener("change", () => {
    playsField.hidden = entrants.value === "programs";
  });

  const [aboutFormat, ofFormat] = [h("span"), h("div", "stack")];
  const isSwiss = () => format.value === "swiss";
  const together = checkbox(true);
  const mostAtOnce = catalog.options.find(({ name }) => name === "hands_at_once")?.maximum ?? 1;
  const togetherField = fieldFor(
    "rules.hands_at_once",
    "Deal a round's hands together",
    together,
    `Up to ${mostAtOnce} hands wait side by side, so a round takes about as long as one hand would.`,
  );
  const offerTogether = () => {
    togetherField.hidden = Number(pace.value) < SLOW_SECONDS || Number(hands.value) < 2;
  };
  for (const control of [pace, hands]) control.addEventListener("input", offerTogether);
  offerTogether();
  const handsAtOnce = () =>
    isSwiss() && !togetherField.hidden && together.checked
      ? Math.min(Number(hands.value), mostAtOnce)
      : 1;
  const swissFields = [
    fieldFor(
      "round_every_days",
      "A new round",
      spacing,
      "A day is 24 hours, so the local time moves when the clocks change. Anyone can skip a round, and you can bring one forward.",
    ),
    fieldFor("rounds", "Rounds", rounds),
    fieldFor("turn_seconds", "Time for a turn", pace),
    togetherField,
  ];
  const duplicateFields = fieldFor(
    "ends_at",
    "Closes",
    ends,
    "Leave it empty for a week after the start.",
  );
  function showFormat() {
    fill(aboutFormat, ABOUT[format.value]);
    fill(ofFormat, isSwiss() ? swissFields : duplicateFields);
  }
  format.addEventListener("change", showFormat);
  showFormat();

  async function create() {
    if (!(await signUp.hasAccount())) return;
    const { id } = await api.post("/tournaments", {
      name: name.value,
      format: format.value,
      preset: preset.value,
      rules: { ...house.read(), players: Number(players.value), hands_at_once: handsAtOnce() },
      hands: Number(hands.value),
      level: level.value,
      finish_early: finishEarly.checked,
      visibility: listed.checked ? "public" : "private",
      entrants: entrants.value,
      starts_at: instant(starts),
      ...(isSwiss()
        ? {
            rounds: Number(rounds.value),
            round_every_days: Number(spacing.value) || undefined,
            turn_seconds: Number(pace.value),
          }
        : { ends_at: instant(ends) }),
    });
    // The tournament exists now, so a failure must not leave the form to make another.
    if (plays.checked && !playsField.hidden)
      await api.post(`/tournaments/${id}/join`).catch(tellOfNoEntry);
    location.replace(tournamentAddress(id));
  }

  const fields = [
    panel(
      isWeekly ? "The season" : "The tournament",
      isWeekly && h("p", {}, ABOUT.swiss),
      fieldFor("name", "Name", name),
      !isWeekly && fieldFor("format", "Format", format, aboutFormat),
      fieldFor("starts_at", "Starts", starts, "Leave it empty to start it yourself."),
      ofFormat,
      fieldFor("entrants", "Who may enter", entrants),
      playsField,
      fieldFor(
        "visibility",
        "List it for everyone",
        listed,
        "Otherwise, only your link lets people in.",
      ),
    ),
    panel(
      "Each match",
      fieldFor("preset", "Preset", preset, about),
      h(
        "div",
        "row",
        fieldFor("rules.players", "Players", players),
        fieldFor("hands", "Hands", hands),
      ),
      fieldFor("level", "Bot level", level),
      fieldFor(
        "finish_early",
        "Skip empty tricks",
        finishEarly,
        "A hand is played out once no play can change a score.",
      ),
    ),
    h("details", "panel", h("summary", {}, "House rules"), house.element),
  ];
  return page(
    isWeekly ? "A weekly game" : "Organise a tournament",
    signUp.element,
    form(fields, isWeekly ? "Create the weekly game" : "Create the tournament", create),
  );
}
