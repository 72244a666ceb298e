/** A form control for each type of rule that `GET /presets` describes. */

import { SUITS } from "../cards/cards.js";
import { Problem } from "../lib/api.js";
import { button, checkbox, field, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { pointsToText, ruleInWords, wholeSuit } from "../start/rule-words.js";

/** @typedef {Api["Option"]} Option */

/** @param {string} text */
const words = (text) => text.split(/[\s,]+/).filter(Boolean);

/**
 * The server merges points over the preset's, so a card left out is sent as 0.
 * @param {string} text
 * @param {Record<string, number>} usual
 */
function pointsFromText(text, usual) {
  const points = Object.fromEntries(Object.keys(usual).map((card) => [card, 0]));
  for (const entry of text.split(",").filter((entry) => entry.trim())) {
    const [, name, number] =
      entry
        .trim()
        .replace("−", "-")
        .match(/^(\S+?)[\s:=]+([+-]?\d+)$/) ?? [];
    if (!name) {
      throw new Problem({
        status: 400,
        code: "invalid_request",
        detail: `Card points: write “${entry.trim()}” as a card and its points, such as QS 13.`,
      });
    }
    const suit = Object.keys(SUITS).find((suit) => SUITS[suit] === name.toLowerCase());
    for (const card of suit ? wholeSuit(suit) : [plainCard(name)]) points[card] = Number(number);
  }
  return points;
}

/**
 * "10♦" as "TD", so that it replaces the preset's entry and is not a second one.
 * @param {string} typed
 */
const plainCard = (typed) =>
  typed
    .toUpperCase()
    .replace("10", "T")
    .replace("\ufe0f", "")
    .replace(/[♣♦♥♠]/, (sign) => "CDHS"["♣♦♥♠".indexOf(sign)]);

/**
 * @param {Option} option
 * @param {any} usual
 * @returns {{control: HTMLElement, read: (usual: any) => unknown, help?: string}}
 */
function editor(option, usual) {
  const { type, choices = [], minimum, maximum } = option;
  if (type === "boolean") {
    const control = checkbox(usual);
    return { control, read: () => control.checked };
  }
  if (type === "integer") {
    const control = h("input", {
      type: "number",
      min: minimum,
      max: maximum,
      value: usual,
      required: true,
    });
    return { control, read: () => control.valueAsNumber };
  }
  if (type === "choice" || type === "choice_or_card") {
    const values = [
      ...choices,
      ...(type === "choice" ? [] : Object.keys(SUITS).flatMap(wholeSuit)),
    ];
    const control = select(
      values.map((value) => [value, ruleInWords(option, value)]),
      usual,
    );
    return { control, read: () => control.value };
  }
  const value = type === "card_points" ? pointsToText(usual) : usual.join(", ");
  const control = h("input", { value, autocapitalize: "none", spellcheck: "false" });
  if (type === "card_points") {
    return {
      control,
      read: (presetPoints) => pointsFromText(control.value, presetPoints),
      help: "For example: hearts 1, QS 13, JD -10.",
    };
  }
  const help = type === "cards" ? "For example: QS, 2C." : `From: ${choices.join(", ")}.`;
  return { control, read: () => words(control.value), help };
}

/**
 * Fields for house rules. Only those that the player changes are sent, so that the rest follow the
 * preset and the size of the table. Those that were changed stay through a change of either.
 * @param {Option[]} options
 */
export function createRuleFields(options) {
  const element = h("div", "stack");
  /** @type {Map<string, {row: HTMLElement, read: (usual: any) => unknown}>} */
  const changed = new Map();
  /** @type {Record<string, unknown>} */
  let presetRules = {};
  const tally = h("span", { role: "status" });
  const reset = button("Use the preset's rules", () => {
    changed.clear();
    show(presetRules);
  });

  function showTally() {
    fill(tally, changed.size > 0 && ` (${changed.size} changed)`);
    reset.hidden = !changed.size;
  }

  /** @param {Option} option @param {any} usual */
  function untouched(option, usual) {
    const { control, read, help } = editor(option, usual);
    const row = field(option.title, control, [option.description, help].filter(Boolean).join(" "));
    control.addEventListener("input", () => {
      changed.set(option.name, { row, read });
      showTally();
    });
    return row;
  }

  /** @param {Record<string, unknown>} usual */
  function show(usual) {
    presetRules = usual;
    const row = (/** @type {Option} */ option) =>
      changed.get(option.name)?.row ?? untouched(option, usual[option.name]);
    fill(element, options.map(row), reset);
    showTally();
  }

  const read = () =>
    Object.fromEntries([...changed].map(([name, { read }]) => [name, read(presetRules[name])]));
  return { element, tally, show, read };
}
