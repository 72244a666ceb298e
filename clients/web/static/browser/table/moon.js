/** The shooter's choice of how a moon scores. */

import { button, field, form } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { sideName } from "./names.js";
import { totalsInWords } from "./narration.js";

/** @param {import("./session.js").Session} session @param {Api["MoonPrompt"]} prompt */
export function moonChoice(session, { mode, points }) {
  /** @param {number} subtract @param {number} add */
  const score = (subtract, add) => session.move({ type: "moon", subtract, add });
  /** @param {number} value */
  const amount = (value) =>
    h("input", { type: "number", min: 0, max: points, value, required: true });
  const [subtract, add] = [amount(mode === "free" ? points : 0), amount(points)];
  if (mode === "split") {
    for (const [typed, other] of [
      [subtract, add],
      [add, subtract],
    ]) {
      typed.addEventListener("input", () => {
        other.value = String(points - Number(typed.value));
      });
    }
  }
  const { match } = session;
  const own = match.rules.teams ? "our" : "my";
  const advice = h("p", { class: "advice", role: "status" });

  /** @param {Api["MoonMove"]} move @param {string} reason */
  function advise(move, reason) {
    [subtract.value, add.value] = [String(move.subtract), String(move.add)];
    fill(
      advice,
      h("b", {}, `Hint: ${move.subtract} off, and ${move.add} onto each opponent. `),
      reason,
    );
    advice.scrollIntoView({ block: "nearest" });
  }

  const element = h(
    "section",
    "panel stack",
    h("h2", "crowned", icon("moon"), `${sideName(match, match.you?.seat ?? 0)} shot the moon!`),
    h("p", "muted", `Before this hand: ${totalsInWords(match)}.`),
    advice,
    mode === "choose"
      ? [
          button(`Add ${points} to each opponent`, () => score(0, points), "primary"),
          button(`Take ${points} off ${own} score`, () => score(points, 0)),
        ]
      : form(
          [field(`Off ${own} score`, subtract), field("Onto each opponent's", add)],
          "Score the moon",
          () => score(subtract.valueAsNumber, add.valueAsNumber),
        ),
  );
  return { element, advise };
}
