/** A Swiss tournament's rounds: who sat where, and what they earned. */

import { api } from "../lib/api.js";
import { button, linkButton, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { capital, count } from "../lib/words.js";
import { matchAddress } from "../start/seating.js";
import { pathOf } from "./words.js";

/** @type {Record<string, string>} */
const NOTES = {
  waiting: " · being dealt",
  playing: " · in play",
  void: " · counts for nothing",
  unfinished: " · not finished",
};

/** @param {Api["RoundSeat"]} seat */
const seatRow = ({ player, bot, points, total, away }) =>
  h(
    "li",
    {},
    h(
      "span",
      "grow",
      h("bdi", {}, player?.display_name ?? `${capital(bot ?? "")} bot`),
      total !== null && h("small", {}, away ? "Ended away" : count(total, "card point")),
    ),
    points !== null && h("b", {}, `+${points}`),
  );

/** @param {Api["Tournament"]} tournament @param {number} number */
async function openRound(tournament, number) {
  const { tables } = await api.get(`${pathOf(tournament)}/rounds/${number}`);
  const isPublic = tournament.visibility === "public";
  openSheet(
    `Round ${number}`,
    tables.map(({ number, status, seats, match }) => [
      h("h3", {}, `Table ${number}`, NOTES[status]),
      h("ul", "list", seats.map(seatRow)),
      isPublic && match && linkButton("Open the table", matchAddress(match), "small"),
    ]),
  );
}

/** @param {Api["Tournament"]} tournament */
export function roundButtons(tournament) {
  const buttons = Array.from({ length: tournament.round ?? 0 }, (_, index) =>
    button(`Round ${index + 1}`, () => openRound(tournament, index + 1)),
  );
  return buttons.length > 0 && panel("Rounds", h("div", "row", buttons));
}
