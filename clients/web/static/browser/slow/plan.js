/** Moves in advance, so that a slow match need not wait for the obvious ones. */

import { cardName, SUITS, sorted } from "../cards/cards.js";
import { api } from "../lib/api.js";
import { checkbox, field, form, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { closeSheet, openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { capital } from "../lib/words.js";
import { otherPeople } from "../table/names.js";

const DUCK = "duck";

/**
 * The first choice for a led suit, and what to do if that is not legal.
 * @param {string} suit
 * @param {string[]} held
 * @param {string[]} saved
 */
function suitPlan(suit, held, saved) {
  const following = held.filter((card) => card[1] === suit);
  /** @type {[string, string][]} */
  const cards = (following.length ? following : held).map((card) => [
    card,
    capital(cardName(card)),
  ]);
  /** @type {[string, string][]} */
  const duck = following.length ? [[DUCK, "Duck under the best card"]] : [];
  const first = select([["", "Ask me"], ...duck, ...cards], saved[0]);
  const second = select([["", "Ask me"], ...cards], saved[1]);
  const fallback = field(`If I cannot duck in ${SUITS[suit]}`, second);
  const update = () => {
    fallback.hidden = first.value !== DUCK;
  };
  first.addEventListener("change", update);
  update();
  return {
    suit,
    fields: [field(`If ${SUITS[suit]} are led`, first), fallback],
    entries: () => [first.value, first.value === DUCK ? second.value : ""].filter(Boolean),
  };
}

/** @param {import("../table/session.js").Session} session */
export async function openPlan({ path, match }) {
  // The table on screen may be a few moves behind, and a plan names the server's next turn.
  const [plan, { you, hand }] = await Promise.all([api.get(`${path}/plan`), api.get(path)]);
  const forced = checkbox(!!plan.play_forced);
  const held =
    hand?.phase === "playing" && you && !you.prompt ? sorted([...new Set(you.cards)]) : [];
  const suits = held.length
    ? Object.keys(SUITS).map((suit) => suitPlan(suit, held, plan.if_led?.[suit] ?? []))
    : [];
  const fields = [
    field(
      "Play my only legal card for me",
      forced,
      "Stays on for this match. The speed may tell others that you had no choice.",
    ),
    suits.length > 0
      ? [
          h("h3", {}, "My next card"),
          suits.map(({ fields }) => fields),
          h(
            "p",
            "muted",
            "Ducking plays your highest card that does not take the lead. Nobody else sees your plan.",
          ),
        ]
      : // Bots move at once, so a table of bots leaves no time to plan.
        otherPeople(match).length > 0 &&
        h(
          "p",
          "muted",
          "Open this again after you have played a card, to choose your next one while you wait.",
        ),
  ];
  openSheet(
    "Moves in advance",
    form(fields, "Save plan", async () => {
      const chosen = suits.filter(({ entries }) => entries().length);
      const if_led = Object.fromEntries(chosen.map(({ suit, entries }) => [suit, entries()]));
      await api.put(`${path}/plan`, {
        play_forced: forced.checked,
        ...(chosen.length && { turn: you?.next_turn, if_led }),
      });
      closeSheet();
      toast("Your plan is saved.");
    }),
  );
}
