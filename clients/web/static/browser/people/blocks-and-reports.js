/** Blocking and reporting other people. */

import { api } from "../lib/api.js";
import { button, checkbox, field, fieldFor, form, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { askFirst, closeSheet, openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { otherPeople } from "../table/names.js";
import { profileLink } from "../table/seats.js";
import { listOr } from "./rows.js";

/** @type {[Api["NewReportRequest"]["reason"], string][]} */
const REASONS = [
  ["abuse", "Abuse"],
  ["cheating", "Cheating"],
  ["stalling", "Stalling"],
  ["name", "An offensive name"],
  ["other", "Something else"],
];

/** @param {Api["Player"]} player */
async function block(player) {
  await api.put(`/me/blocks/${player.id}`);
  dispatchEvent(new CustomEvent("blocked", { detail: player.id }));
}

/** @param {Api["Player"]} player */
export function askToBlock(player) {
  const effect =
    "You will not see each other's messages, or be dealt in together again. If you are both waiting at a table, one of you gives up the seat. You can undo this in your account.";
  askFirst(`Block ${player.display_name}?`, effect, "Block", async () => {
    await block(player);
    closeSheet();
    toast("Blocked.");
  });
}

/** @param {Api["Player"]} player @param {string} [match] @param {number} [message] Its `seq`. */
export function openReport(player, match, message) {
  const [reason, details, alsoBlock] = [
    select(REASONS),
    h("textarea", { rows: 3 }),
    checkbox(false),
  ];
  const fields = [
    fieldFor("reason", "Reason", reason),
    fieldFor("details", "What happened? (optional)", details),
    field("Block them too", alsoBlock),
  ];
  let isSent = false; // If only the block fails, pressing again must not report twice.
  openSheet(
    `Report ${player.display_name}`,
    form(fields, "Send the report", async () => {
      const report = { player: player.id, match, message, reason: reason.value };
      if (!isSent) await api.post("/reports", { ...report, details: details.value });
      isSent = true;
      if (alsoBlock.checked) await block(player);
      closeSheet();
      toast("Thank you. A moderator will look at it.");
    }),
  );
}

/** @param {Api["Player"]} player */
async function addFriend(player) {
  await api.put(`/me/friends/${player.id}`);
  toast("They are on your Friends page.");
}

/** Asks afresh, as someone may have deleted their account. @param {MatchPath} path The match's. */
export async function openPeople(path) {
  const match = await api.get(path);
  const rows = otherPeople(match).map(
    ({ player }) =>
      player &&
      !player.deleted &&
      h(
        "li",
        {},
        h("span", "grow", profileLink(player)),
        button("Add friend", () => addFriend(player), "small"),
        button("Block", () => askToBlock(player), "small"),
        button("Report", () => openReport(player, match.id), "small"),
      ),
  );
  openSheet("Players", listOr(rows.filter(Boolean), "The others have deleted their accounts."));
}
