/** For an invited substitute: what they are asked to take on. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { askFirst, settleWhen } from "../lib/sheet.js";
import { count } from "../lib/words.js";
import { rulesButton, tableSummary } from "../rules/summary.js";
import { takeSeat } from "../start/seating.js";
import { nameOf, namesOf } from "../table/names.js";
import { totalsInWords } from "../table/narration.js";
import { pathOf } from "./live.js";
import { isPresent } from "./roles.js";

/** @param {import("../start/catalog.js").Catalog} catalog @param {Match} match @param {Seat} seat */
export function offer(catalog, match, seat) {
  const path = pathOf(match);
  async function decline() {
    await api.post(`${path}/leave`);
    location.hash = "#/";
  }
  const loss = "The invitation is gone, unless the host sends another.";
  const ask = () =>
    settleWhen(
      askFirst("Decline the seat?", loss, "Decline it", decline),
      () => !declining.isConnected,
    );
  const declining = button("Decline", ask, "danger");
  const company = match.seats.filter(isPresent).map(({ seat }) => seat);
  const facts = [
    ["Table", match.name && h("bdi", {}, match.name)],
    ["With", namesOf(match, company)],
    ["Game", tableSummary(catalog, match)],
    ["Scored", count(match.scores.length, "hand")],
    ["Totals", match.scores.length > 0 && totalsInWords(match)],
  ];
  const isOwn = seat.seat === match.you?.seat;
  const [name, total] = [nameOf(match, seat.seat), count(seat.total, "point")];
  return h(
    "section",
    { class: "panel stack offer", "aria-label": "Your invitation" },
    h("h2", {}, "Will you take over a seat?"),
    h(
      "p",
      {},
      isOwn
        ? `You would have your seat back, with the cards that it has now and its total of ${total}.`
        : `You would play on for ${name}, with their cards and their total of ${total}.`,
    ),
    h(
      "div",
      "row",
      button("Accept", () => takeSeat(`${path}/join`), "primary"),
      declining,
    ),
    h(
      "dl",
      "facts",
      facts.map(([term, value]) => value && [h("dt", {}, term), h("dd", {}, value)]),
    ),
    rulesButton(match),
  );
}
