/** The table's menu: speed, notifications, the rules in force, looking after it, and leaving. */

import { loadProfile } from "../account/name.js";
import { api } from "../lib/api.js";
import { button, field, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { SPEEDS, setSpeed, speed } from "../lib/motion.js";
import { fetched } from "../lib/on-demand.js";
import { shareLink } from "../lib/share.js";
import { askFirst, openSheet, settleWhen } from "../lib/sheet.js";
import { complain } from "../lib/toast.js";
import { capital } from "../lib/words.js";
import { howToPlay } from "../start/help.js";
import { isDuplicate, isPlaying, otherPeople } from "./names.js";

function pushSlot() {
  const slot = h("div", "slot");
  fetched(import("../settings/push.js")).then(
    ({ pushSwitch }) => fill(slot, pushSwitch()),
    complain,
  );
  return slot;
}

/** @param {import("./session.js").Session} session */
export function openMenu(session) {
  const { match, path, signal } = session;
  const speeds = select(
    Object.keys(SPEEDS).map((name) => [name, capital(name)]),
    speed(),
  );
  speeds.addEventListener("change", () => setSpeed(speeds.value));
  const playing = isPlaying(match);
  const leave = async () => {
    await api.post(`${path}/leave`);
    location.hash = "#/";
  };
  const leaving = [
    isDuplicate(match)
      ? "This ends your attempt, and you get no other."
      : "A bot takes your seat for good.",
    match.tournament_format === "swiss" &&
      "It counts as an absence, so this round earns you nothing. Two in a row withdraw you.",
    match.rated && "This match is rated: you will be placed last, and your rating will fall.",
    match.turn_seconds
      ? "If you just close the page, you can come back until the match ends."
      : "To come back later, just close the page instead.",
  ]
    .filter(Boolean)
    .join(" ");
  const askToLeave = () =>
    settleWhen(
      askFirst("Leave the match?", leaving, "Leave", leave),
      () => !isPlaying(session.match),
    );
  async function signIn() {
    const { accountInUse } = await fetched(import("../signing-in/switching.js"));
    openSheet("Sign in", await accountInUse("On this device", await loadProfile(signal), signal));
  }
  const showPeople = async () =>
    (await fetched(import("../people/blocks-and-reports.js"))).openPeople(path);
  const showRules = async () => (await fetched(import("../rules/summary.js"))).openRules(match);
  const lookAfter = async () => (await fetched(import("../care/sheet.js"))).openCare(match);
  openSheet(
    "Menu",
    match.name && h("h3", { dir: "auto" }, match.name),
    playing && !isDuplicate(match) && button("Look after the table", lookAfter),
    field("Speed of play", speeds),
    playing && otherPeople(match).length > 0 && pushSlot(),
    h(
      "div",
      "stack",
      button("Rules of this table", showRules),
      button("How to play", () => openSheet("How to play", howToPlay("h3"))),
      otherPeople(match).length > 0 && button("Block or report a player", showPeople),
      match.visibility === "public" &&
        button("Share a link to watch", () => shareLink(location.href)),
      !match.you && button("Sign in to take your seat", signIn),
      playing && button("Leave the match", askToLeave, "danger"),
    ),
  );
}
