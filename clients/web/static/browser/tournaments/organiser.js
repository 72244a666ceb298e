/** What the organiser can do. */

import { problemOf, unreachable } from "/static/browser/client/problem.js";
import { api, withToken } from "../lib/api.js";
import { button, panel } from "../lib/controls.js";
import { download, h } from "../lib/dom.js";
import { shareLink } from "../lib/share.js";
import { askFirst, openSheet } from "../lib/sheet.js";
import { entrantList } from "./standings.js";
import { isLive, pathOf, tournamentAddress } from "./words.js";

/** @param {Api["Tournament"]} tournament */
async function downloadStandings(tournament) {
  const file = await withToken(async (token) => {
    const headers = { Authorization: `Bearer ${token}` };
    const address = `/api/v1${pathOf(tournament)}/standings.csv`;
    const response = await fetch(address, { headers }).catch(() => Promise.reject(unreachable()));
    if (!response.ok) throw await problemOf(response);
    return response.blob();
  });
  download("standings.csv", file);
}

/** @param {import("./detail.js").Scene} scene */
async function openEntrants({ tournament, refresh }) {
  /** @param {Api["Player"]} player */
  const removal = ({ id, display_name }) => {
    const remove = async () => {
      await api.delete(`${pathOf(tournament)}/entrants/${id}`);
      await refresh();
    };
    const effect = "Their results leave the standings, and they cannot join again.";
    const ask = () => askFirst(`Remove ${display_name}?`, effect, "Remove", remove);
    return button("Remove", ask, "small danger");
  };
  const first = await api.get(`${pathOf(tournament)}/entrants`);
  openSheet("Entrants", entrantList(first, removal));
}

/** @param {import("./detail.js").Scene} scene */
export function organiserPanel(scene) {
  const { tournament, refresh } = scene;
  const path = pathOf(tournament);
  const { id, status, invite_code } = tournament;
  const link = `${location.origin}/${tournamentAddress(id)}${invite_code ? `?code=${invite_code}` : ""}`;
  /** @param {string} label @param {string} effect @param {() => Promise<Api["Tournament"]>} act */
  const step = (label, effect, act, look = "") =>
    button(label, () => askFirst(`${label}?`, effect, "Go ahead", () => act().then(refresh)), look);
  const closing = "Matches in play are stopped, and the standings become final.";
  const cancelling = "Matches in play are stopped, and there is no winner.";
  return panel(
    "Organising",
    isLive(tournament) && button("Share the link to join", () => shareLink(link)),
    h(
      "div",
      "row",
      status === "open" &&
        step("Start now", "Every entrant is told.", () => api.post(`${path}/start`), "primary"),
      status === "running" && step("Close now", closing, () => api.post(`${path}/finish`)),
      isLive(tournament) && button("Remove an entrant", () => openEntrants(scene)),
      status !== "open" && button("Download CSV", () => downloadStandings(tournament)),
      isLive(tournament) &&
        step("Cancel it", cancelling, () => api.post(`${path}/cancel`), "danger"),
    ),
  );
}
