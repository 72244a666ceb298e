/** The account's first page: who is playing, the way to each setting, and the player's data. */

import { load } from "../lib/connection.js";
import { button, linkButton, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dateAndTime, dateOf } from "../lib/time.js";
import { openCodeEntry, openSignIn, openSignUp } from "../signing-in/access.js";
import { guestPanel } from "../signing-in/merging.js";
import { way } from "../start/home.js";
import { tokensPanel } from "./devices.js";
import { askGuestFirst, askSuspendedFirst, dataPanel, signOut } from "./leaving.js";
import { passwordButton } from "./password.js";

/**
 * The panels that a suspended player can still use.
 * @param {Api["Summary"]} summary @param {string} token @param {AbortSignal} signal
 */
export async function suspendedPanels({ player, suspension }, token, signal) {
  const term = suspension?.until ? `until ${dateAndTime(suspension.until)}` : "for good";
  return [
    panel(
      `${player.display_name} is suspended`,
      h("p", {}, `A moderator has suspended this account ${term}.`),
      h("p", { dir: "auto" }, suspension?.reason),
      button("Sign out", () => askSuspendedFirst(token)),
      passwordButton((await load("/config", signal)).site_providers),
    ),
    await tokensPanel(signal),
    dataPanel(player.display_name, token),
  ];
}

/** @param {Api["Me"]} me */
function emailInWords({ email, email_verified }) {
  if (!email) return "No address yet";
  return email_verified ? email : "Your address is not verified yet";
}

/** @param {Api["Me"]} me */
function settings(me) {
  const away = me.vacation_until && `Away until ${dateOf(me.vacation_until)}`;
  return h(
    "nav",
    { class: "ways", "aria-label": "Settings" },
    way("person", "Name and bio", me.display_name, "#/account/profile"),
    !me.guest && way("lock", "Email and password", emailInWords(me), "#/account/security"),
    way("bell", "Notifications", "Push, email and quiet hours", "#/account/notifications"),
    way("moon", "Vacation", away ?? "Stop your clocks for a while", "#/account/vacation"),
    way("people", "Privacy and blocks", "Invitations, chat, who sees you", "#/account/privacy"),
    way("phone", "Devices", "Link one, or sign one out", "#/account/devices"),
    way("sliders", "Apps", "What may act for you", "#/apps"),
    way("globe", "Webhooks", "Your notifications, for a program", "#/account/webhooks"),
    me.automated && way("bot", "Challenges", "What this program accepts", "#/account/program"),
  );
}

/** @param {Api["Me"] | null} me @param {Api["Config"]} config */
function waysIn(me, config) {
  return panel(
    "Keep your matches",
    h(
      "p",
      {},
      "You need no account to play. With one, your matches follow you to any device, and you can play rated.",
    ),
    h(
      "div",
      "row",
      button("Sign up", () => openSignUp(config), "primary"),
      button("Sign in", () => openSignIn(me, config)),
    ),
    button("Enter a link code", () => openCodeEntry(me)),
  );
}

/** @param {Api["Me"] | null} me @param {Api["Config"]} config @param {string} token */
export function overview(me, config, token) {
  if (!me) return waysIn(me, config);
  const leave = () => (me.guest ? askGuestFirst(me, config, token) : signOut(token));
  return [
    panel(
      me.guest ? "Playing as a guest" : `Signed in as ${me.username}`,
      h("div", "row", linkButton("Profile", "#/players"), button("Sign out", leave)),
    ),
    me.guest ? waysIn(me, config) : guestPanel(),
    settings(me),
    dataPanel(me.username ?? me.display_name, token),
  ];
}
