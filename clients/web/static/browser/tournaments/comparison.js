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
  return [
    h("ul", "list standings spread", rows),
    h("small", {}, "Each result is the hand's score less the table's mean. Lower is better."),
  ];
}

/** @param {Api["Tournament"]} tournament @param {number} number @param {string} [onward] */
export async function openComparison(tournament, number, onward = "Done") {
  const hand = await api.get(`${pathOf(tournament)}/hands/${number}`, { query: { limit: 1 } });
  const { you, par, best, seat } = hand;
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
      h("b", {}, percent(line.percentage)),
      button("Replay", () => openLine(label, line.hand, seat, back), "small"),
    );
  const leader = `Best: ${best?.player?.display_name}`;
  const parIsBest = par && (!best || par.result < best.result);
  const [bestLabel, bestLine] = parIsBest ? ["Expert", par] : [leader, best];
  openSheet(
    `Hand ${number}: how the field did`,
    h("ul", "list", row("You", you), row("Expert", par), row(leader, best)),
    !par && h("p", "muted", "Expert has yet to play this hand."),
    fieldChart(hand),
    h(
      "div",
      "row",
      bestLine &&
        button("Step through the best line", () => openLine(bestLabel, bestLine.hand, seat, back)),
      button(onward, closeSheet, "primary"),
    ),
  );
}
