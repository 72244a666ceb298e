/** All the player's past matches at `#/history`, or those with one player at `#/history/ID`. */

import { ensurePlayer } from "../account/identity.js";
import { load, persist } from "../lib/connection.js";
import { checkbox, field, page } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { profileLink } from "../social/rows.js";
import { loadCatalog } from "../start/catalog.js";
import { filteredList } from "./filtered.js";
import { pastMatches } from "./past.js";

const PAST = "/matches?status=finished,annulled,cancelled&order=ended&limit=20";

/** @type {DrawScreen} */
export async function historyScreen(signal, otherId) {
  await persist(() => ensurePlayer(), signal);
  const [catalog, me, other] = await Promise.all([
    loadCatalog(signal),
    load("/me", signal),
    otherId && load(`/players/${encodeURIComponent(otherId)}`, signal),
  ]);
  const rated = checkbox(false);
  const list = await filteredList(
    [rated],
    () => `${PAST}${other && `&with=${other.id}`}${rated.checked ? "&rated=true" : ""}`,
    (path, first) => pastMatches(catalog, me.id, path, first, "None yet."),
    signal,
  );
  return page(
    "Past matches",
    other && h("p", {}, "Those that you played with ", profileLink(other), "."),
    h("div", "panel", field("Only rated matches", rated)),
    list,
  );
}
