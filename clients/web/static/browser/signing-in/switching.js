/** Who is playing here, with the ways to sign in as someone else without leaving the screen. */

import { load } from "../lib/connection.js";
import { button, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openCodeEntry, openSignIn } from "./access.js";

/**
 * @param {string} title
 * @param {Api["Me"] | null} me
 * @param {AbortSignal} signal
 */
export async function accountInUse(title, me, signal) {
  const config = await load("/config", signal);
  const isGuest = !!me?.guest;
  const signIn = () => openSignIn(me, config);
  const who = me && [
    h("strong", {}, h("bdi", {}, me.display_name)),
    isGuest ? ", a guest on this device" : [", signed in as ", h("bdi", {}, me.username)],
  ];
  return panel(
    title,
    h("p", {}, who ?? "You are not signed in."),
    h(
      "div",
      "row",
      button(me && !isGuest ? "Use another account" : "Sign in", signIn),
      button("Enter a link code", () => openCodeEntry(me)),
    ),
  );
}
