/** A Swiss tournament's rounds: who sat where, and what they earned. */

import { api } from "../lib/api.js";
import { button, linkButton, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { capital, count, dotted } from "../lib/words.js";
import { matchAddress } from "../start/seating.js";
import { BOT_NAMES } from "../table/names.js";
import { namesOf, pathOf } from "./words.js";

/** @type {Record<string, string>} */
const NOTES = {
  waiting: " · being dealt",
  playing: " · in play",
  void: " · counts for nothing",
  unfinished: " · not finished, so it counts for nothing",
};

/** @param {Api["RoundSeat"]} seat */
function notes({ bot, total, away, status }) {
  const isStruckOut = status === "removed" || status === "disqualified";
  const played = total !== null && (away ? "Absent" : count(total, "card point"));
  return dotted(bot && `${capital(bot)} bot`, played, isStruckOut && status);
}

/** Those with no place come last. @param {Api["RoundSeat"][]} seats */
const byPlace = (seats) =>
  [...seats].sort((a, b) => (a.place ?? seats.length + 1) - (b.place ?? seats.length + 1));

/** @param {Api["RoundSeat"]} seat @param {boolean} hasPlaces */
function seatRow(seat, hasPlaces) {
  const { player, points, place } = seat;
  return h(
    "li",
    {},
    hasPlaces && h("span", "place", place ?? "–"),
    h(
      "span",
      "grow",
      h("bdi", {}, player?.display_name ?? BOT_NAMES[seat.seat]),
      h("small", {}, notes(seat)),
    ),
    points !== null && h("b", {}, `+${points}`),
  );
}

/** @param {Api["RoundSeat"][]} seats */
function seatList(seats) {
  const hasPlaces = seats.some(({ place }) => place !== null);
  return h(
    "ul",
    "list standings whole",
    byPlace(seats).map((seat) => seatRow(seat, hasPlaces)),
  );
}

/** @param {Api["Tournament"]} tournament @param {number} number */
async function openRound(tournament, number) {
  const { tables, sitting_out } = await api.get(`${pathOf(tournament)}/rounds/${number}`);
  const isPublic = tournament.visibility === "public";
  openSheet(
    `Round ${number}`,
    tables.map(({ number, status, seats, match }) => [
      h("h3", {}, `Table ${number}`, NOTES[status]),
      seatList(seats),
      isPublic && match && linkButton("Open the table", matchAddress(match), "small"),
    ]),
    !tables.length && h("p", {}, "Nobody played this round."),
    sitting_out.length > 0 && h("p", {}, `Sat out: ${namesOf(sitting_out)}.`),
  );
}

/** @param {Api["Tournament"]} tournament */
export function roundButtons(tournament) {
  const buttons = Array.from({ length: tournament.round ?? 0 }, (_, index) =>
    button(`Round ${index + 1}`, () => openRound(tournament, index + 1)),
  );
  return buttons.length > 0 && panel("Rounds", h("div", "row", buttons));
}
