/** What the organiser can do. */

import { api } from "../lib/api.js";
import { button, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { shareLink } from "../lib/share.js";
import { askFirst, openSheet, settleWhen } from "../lib/sheet.js";
import { downloadFile } from "./download.js";
import { openNextSeason } from "./seasons.js";
import { entrantList } from "./standings.js";
import { dayAndTime, daysFromNow, isAhead } from "./times.js";
import { isLive, pathOf, tournamentAddress } from "./words.js";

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

/** What starting the next round now does to those after it. @param {Api["Tournament"]} tournament */
function laterRounds({ round, rounds, round_every_days: days }) {
  const after = (round ?? 0) + 2;
  if (!days || after > (rounds ?? 0)) return "";
  return ` Every later round moves with it: round ${after} to ${dayAndTime(daysFromNow(days))}.`;
}

/** @param {Api["Tournament"]} tournament */
function starting(tournament) {
  const { starts_at: at } = tournament;
  if (!at || !isAhead(at)) return "Every entrant is told.";
  return `It starts now, not on ${dayAndTime(at)}.${laterRounds(tournament)} Every entrant is told.`;
}

/** @param {import("./detail.js").Scene} scene */
export function organiserPanel(scene) {
  const { tournament, refresh, latest } = scene;
  const path = pathOf(tournament);
  const { id, status, invite_code, next_round_at, next_season } = tournament;
  const next = (tournament.round ?? 0) + 1;
  const link = `${location.origin}/${tournamentAddress(id)}${invite_code ? `?code=${invite_code}` : ""}`;
  const hasMovedOn = () => latest().status !== status || latest().round !== tournament.round;
  /**
   * @param {string} label @param {() => string} effect @param {() => Promise<Api["Tournament"]>} act
   * @param {"danger" | "primary"} tone Of the button that agrees.
   */
  const step = (label, effect, act, look = "", tone = "danger") =>
    button(
      label,
      () => {
        const agree = () => act().then(refresh);
        settleWhen(askFirst(`${label}?`, effect(), "Go ahead", agree, tone), hasMovedOn);
      },
      look,
    );
  const closing = () => "Matches in play are stopped, and the standings become final.";
  const cancelling = () => "Matches in play are stopped, and nobody has a place.";
  const hastening = () => `It starts once no table is in play.${laterRounds(tournament)}`;
  const start = () => api.post(`${path}/start`);
  const startNext = () => api.post(`${path}/rounds/${next}/start`);
  const saveStandings = () => downloadFile(`${path}/standings.csv`, "standings.csv");
  const hasStandings = status === "running" || status === "finished";
  if (status === "cancelled" && next_season) return null;
  return panel(
    "Organising",
    !isLive(tournament) &&
      !next_season &&
      button("Start a next season", () => openNextSeason(tournament), "primary"),
    status === "running" &&
      isAhead(next_round_at) &&
      step(`Start round ${next} now`, hastening, startNext, "", "primary"),
    isLive(tournament) && button("Share the link to join", () => shareLink(link)),
    h(
      "div",
      "row",
      status === "open" &&
        step("Start now", () => starting(tournament), start, "primary", "primary"),
      status === "running" && step("Close now", closing, () => api.post(`${path}/finish`)),
      isLive(tournament) && button("Remove an entrant", () => openEntrants(scene)),
      hasStandings && button("Download CSV", saveStandings),
      isLive(tournament) &&
        step("Cancel it", cancelling, () => api.post(`${path}/cancel`), "danger"),
    ),
  );
}
