/** What lies over the table: the shooter's choice, or the result. */

import { api } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { moonChoice } from "./moon.js";
import { isOver } from "./names.js";
import { result } from "./result.js";

/**
 * @param {import("./session.js").Session} session @param {Element} handArea
 * @param {Child} [onward] For the result.
 */
export function createOverlay(session, handArea, onward) {
  const element = h("div", { class: "overlay", tabindex: -1 });
  /** @type {ReturnType<typeof moonChoice> | undefined} */
  let choice;

  /** @param {Match} match */
  function draw(match) {
    const moon = match.you?.prompt?.type === "moon" && match.you.prompt;
    const people = isOver(match) && match.seats.map(({ player }) => player);
    redraw(element, [match.status, match.rematch, moon, people], () => {
      choice = moon ? moonChoice(session, moon) : undefined;
      return isOver(match) ? result(match, onward) : choice?.element;
    });
    // Focus goes to the overlay and not a button, so that a stray Enter chooses nothing.
    if (element.firstChild && handArea.contains(document.activeElement))
      element.focus({ preventScroll: true });
  }

  async function hint() {
    const asked = choice;
    const { move, reason } = await api.get(`${session.path}/hint`);
    if (move.type === "moon") asked?.advise(move, reason);
  }

  return { element, draw, hint };
}
