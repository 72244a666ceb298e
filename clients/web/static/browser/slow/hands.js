/** The hands of a set as a list, from which any can be looked at. */

import { button } from "../lib/controls.js";
import { h, redraw, set } from "../lib/dom.js";
import { closeSheet, openSheet } from "../lib/sheet.js";
import { count, dotted } from "../lib/words.js";
import { isOver, namesOf, setSize } from "../table/names.js";
import { openReview } from "../table/review.js";

/** @param {Match} match @param {Api["OpenHand"]} hand */
function progress(match, { phase, tricks_played, waiting_for }) {
  if (isOver(match)) return "Not scored";
  if (phase === "played") return `Played, waiting for hand ${match.scores.length + 1}`;
  const others = waiting_for.filter((seat) => seat !== match.you?.seat);
  return dotted(
    phase === "playing" ? `Trick ${tricks_played + 1}` : phase === "moon" ? "A moon" : "Passing",
    others.length > 0 &&
      `waiting for ${others.length > 2 ? count(others.length, "player") : namesOf(match, others)}`,
  );
}

/** @param {import("../table/session.js").Session} session */
export function createHands(session) {
  const list = h("ul", "list hands");

  /** @param {number} number @param {string} about @param {Child} badge @param {() => unknown} act */
  function row(number, about, badge, act) {
    const label = h("span", "grow", h("b", {}, `Hand ${number}`), h("small", {}, about));
    const isShown = number === session.match.hand?.number;
    return h("li", {}, set(button([label, badge], act), { "aria-current": isShown && "true" }));
  }

  /** Those that wait for the viewer come first, in the order that they are played. @param {Match} match */
  function rows(match) {
    const { you, scores, rules, hand } = match;
    const waiting = you?.waiting ?? [];
    /** @param {Api["OpenHand"]} open */
    const place = ({ number }) =>
      waiting.includes(number) ? waiting.indexOf(number) : waiting.length;
    const open = match.open_hands.toSorted((a, b) => place(a) - place(b));
    const number = hand?.number ?? 1;
    const first = number - ((number - 1) % setSize(rules));
    return [
      open.map((each) =>
        row(
          each.number,
          progress(match, each),
          waiting.includes(each.number) &&
            h("span", "badge", each.number === waiting[0] ? "Your turn" : "Waits for you"),
          () => session.look(each.number).then(closeSheet),
        ),
      ),
      scores
        .slice(first - 1)
        .map((points, index) =>
          row(
            first + index,
            dotted("Scored", you && `you took ${count(points[you.seat], "point")}`),
            h("small", {}, "Review"),
            () => openReview(match, first + index),
          ),
        ),
    ];
  }

  /** @param {Match} match */
  function draw(match) {
    if (!list.isConnected) return;
    const facts = [match.open_hands, match.you?.waiting, match.hand?.number, match.scores.length];
    redraw(list, facts, () => rows(match));
  }

  function open() {
    openSheet("Hands", list);
    draw(session.match);
  }
  return { open, draw };
}
