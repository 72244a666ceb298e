/** Seats that a bot has for good, and the host's invitations to take them over. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { settleSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { nameOf, ownName } from "../table/names.js";
import { createPicker } from "./invite.js";
import { change, openLiveSheet, pathOf, section } from "./live.js";
import { isGone, maySubstitute } from "./roles.js";

/** @param {Match} match @param {number} seat */
function openSubstitution(match, seat) {
  const path = pathOf(match);
  /** @param {string} player */
  async function invite(player) {
    await api.put(`${path}/seats/${seat}`, { kind: "invited", player });
    dialog.close();
    toast("The invitation is sent. A bot plays the seat until they accept.");
  }
  const picker = createPicker(invite);
  const about = `They take over the cards and the score of ${nameOf(match, seat)}. Nobody who has had another seat at this table may.`;
  const dialog = openLiveSheet("Invite a substitute", match, {
    element: [h("p", {}, about), picker.element],
    draw({ seats }) {
      if (seats[seat].substitute) return settleSheet();
      // Whoever left the seat can be invited back to it.
      picker.draw(seats.filter((each) => each.seat !== seat || each.away !== "left"));
    },
  });
}

/** @param {Match} match @param {Seat} seat */
function row(match, seat) {
  const { substitute, away } = seat;
  const path = pathOf(match);
  const query = { player: substitute?.id };
  const withdraw = () => change(match, api.delete(`${path}/seats/${seat.seat}`, { query }));
  const [label, whom, act] = substitute
    ? ["Withdraw", `the invitation to ${substitute.display_name}`, withdraw]
    : ["Invite a substitute", `for ${ownName(seat)}`, () => openSubstitution(match, seat.seat)];
  return h(
    "li",
    {},
    h(
      "span",
      "grow",
      h("bdi", {}, ownName(seat)),
      away === "left" ? " left" : " was removed",
      substitute &&
        h("small", {}, h("bdi", {}, substitute.display_name), " is invited to take over"),
    ),
    maySubstitute(match) &&
      h("span", "actions", set(button(label, act, "small"), { "aria-label": `${label} ${whom}` })),
  );
}

/** @param {Match} match */
const givenUp = ({ seats }) => seats.filter(isGone);

export const createSubstitutes = () =>
  section(
    (match) => [
      givenUp(match).map((seat) => [seat.seat, seat.away, ownName(seat), seat.substitute]),
      maySubstitute(match),
    ],
    (match) =>
      givenUp(match).length > 0 && [
        h("h3", {}, "Seats that a bot plays"),
        h(
          "ul",
          "list wraps",
          givenUp(match).map((seat) => row(match, seat)),
        ),
      ],
  );
