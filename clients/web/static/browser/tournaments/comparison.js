/** One duplicate hand: how the viewer did against the field, the par and the best line. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { closeSheet, openSheet } from "../lib/sheet.js";
import { count, signed } from "../lib/words.js";
import { openLine } from "./line.js";
import { pathOf, percent } from "./words.js";

/** @param {Api["DuplicateHand"]} hand */
function fieldChart({ field, you }) {
  if (!field.length) return h("p", "muted", "No ranked entrant has finished this hand yet.");
  const most = Math.max(...field.map((each) => each.count));
  const rows = field.map(({ result, count: many }) =>
    h(
      "li",
      result === you?.result ? "own" : "",
      h("span", "place", signed(result)),
      h("meter", { class: "grow", max: most, value: many, "aria-label": count(many, "entrant") }),
      h("span", {}, many),
    ),
  );
  return h("ul", "list standings spread", rows);
}

/** @param {Api["HandLine"]} you @param {Api["HandLine"]} par */
function againstPar(you, par) {
  const gap = Number(Math.abs(you.result - par.result).toFixed(2));
  if (!gap) return "Your result equals Expert's.";
  return `Your result is ${gap} ${you.result < par.result ? "better" : "worse"} than Expert's.`;
}

/** @param {Api["Tournament"]} tournament @param {number} number @param {string} [onward] */
export async function openComparison(tournament, number, onward = "Done") {
  const hand = await api.get(`${pathOf(tournament)}/hands/${number}`, { query: { limit: 1 } });
  const { you, par, best, seat } = hand;
  // With no rival a percentage says nothing, so the par is all that there is to go by.
  const isAlone = you?.rivals === 0;
  const back = () => openComparison(tournament, number, onward);
  /** @param {string} label @param {Api["HandLine"] | null} line */
  const row = (label, line) =>
    line &&
    h(
      "li",
      {},
      h(
        "span",
        "grow",
        h("bdi", {}, label),
        h("small", {}, `${count(line.hand.scores[seat], "point")}, result ${signed(line.result)}`),
      ),
      !isAlone && line.rivals > 0 && h("b", {}, percent(line.percentage)),
      button("Replay", () => openLine(label, line.hand, seat, back), "small"),
    );
  const leader = `Best: ${best?.player?.display_name}`;
  const [topLabel, top] = isAlone ? ["You", you] : [leader, best];
  const parIsBest = par && (!top || par.result < top.result);
  const [bestLabel, bestLine] = parIsBest ? ["Expert", par] : [topLabel, top];
  openSheet(
    `Hand ${number}: how ${isAlone ? "you" : "the field"} did`,
    isAlone && par && h("p", "verdict", againstPar(you, par)),
    h("ul", "list", row("You", you), row("Expert", par), !isAlone && row(leader, best)),
    !par && h("p", "muted", "Expert has yet to play this hand."),
    isAlone ? h("p", "muted", "No other ranked entrant has finished this hand.") : fieldChart(hand),
    h("small", {}, "Each result is the hand's score less the table's mean. Lower is better."),
    h(
      "div",
      "row",
      bestLine &&
        button("Step through the best line", () => openLine(bestLabel, bestLine.hand, seat, back)),
      button(onward, closeSheet, "primary"),
    ),
  );
}
