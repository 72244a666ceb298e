/** Opening a table with a seat kept for one person. */

import { fieldFor, form, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { createLength } from "../setup/length.js";
import { PACES } from "../start/catalog.js";
import { takeSeat } from "../start/seating.js";

const [LIVE_SECONDS, DAY_SECONDS] = [60, 86_400];

/**
 * It suggests a live pace only for someone who is known to be here now.
 * @param {Pick<Api["Friend"], "player" | "online">} friend
 */
export function openInvitation({ player, online }) {
  const pace = select([...PACES, ["", "No clock"]], online ? LIVE_SECONDS : DAY_SECONDS);
  const length = createLength(pace, true);
  pace.dispatchEvent(new Event("change"));
  const invite = () =>
    takeSeat("/matches", {
      seats: [
        { kind: "me" },
        { kind: "invited", player: player.id },
        { kind: "open" },
        { kind: "open" },
      ],
      turn_seconds: Number(pace.value) || null,
      rules: length.read(),
    });
  const fields = [
    fieldFor(
      "turn_seconds",
      "Pace",
      pace,
      "The time for each turn. When it runs out, a bot makes that move.",
    ),
    length.element,
    h("p", "muted", "Two seats stay open, for other friends or for bots."),
  ];
  openSheet(`Invite ${player.display_name}`, form(fields, "Send the invitation", invite));
}
