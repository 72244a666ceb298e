/** Where an invitation's link, `/join/CODE`, leads. */

import { ensurePlayer } from "../account/identity.js";
import { createNameField } from "../account/name.js";
import { Problem } from "../lib/api.js";
import { load } from "../lib/connection.js";
import { form, linkButton, page, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { loadCatalog } from "../start/catalog.js";
import { rulesButton, tableSummary } from "../start/rule-summary.js";
import { matchAddress, takeSeat } from "../start/seating.js";
import { seatList } from "./waiting-room.js";

/** @param {string} id */
function goToSeat(id) {
  history.replaceState(null, "", "/");
  location.replace(matchAddress(id));
  return null;
}

/** @type {DrawScreen} */
export async function joinScreen(signal, code) {
  // A code has no preview once its table is full, so this device remembers where it led.
  const joined = `joined.${code}`;
  /** @type {MatchSummary} */
  let match;
  try {
    match = await load(`/invites/${code}`, signal);
  } catch (error) {
    if (error instanceof Problem && error.status === 404) {
      if (recall(joined)) return goToSeat(recall(joined));
      error.message =
        "This invitation is no longer good: the table is full or closed, or the link was changed or mistyped. If you had already joined, the match is on the start page.";
    }
    throw error;
  }
  const [catalog, name] = await Promise.all([loadCatalog(signal), createNameField(signal)]);
  if (match.seats.some(({ kind, player }) => kind === "player" && player?.id === name.playerId)) {
    return goToSeat(match.id);
  }
  const join = async () => {
    await ensurePlayer(name.changed());
    await takeSeat(`/invites/${code}/accept`);
    remember(joined, match.id);
  };
  return page(
    "You are invited",
    match.name && h("h2", {}, h("bdi", {}, match.name)),
    h("p", "muted", tableSummary(catalog, match)),
    h("div", "panel", form(name.element, "Join the table", join)),
    match.visibility === "public" && linkButton("Watch", matchAddress(match.id)),
    panel("Players", seatList(match)),
    rulesButton(match),
  );
}
