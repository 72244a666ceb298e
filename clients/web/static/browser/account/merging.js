/** Bringing the matches of a guest who played on this device into the account. */

import { api, Problem } from "../lib/api.js";
import { button, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { askFirst } from "../lib/sheet.js";
import { remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { guestsPutAside } from "./identity.js";

export const WHAT_MOVES =
  "The guest's matches, statistics, blocks and any sanctions move to the account, for good.";

/** Merges the guest who was put aside last. After a refusal, that guest is still there. */
export async function mergeGuest() {
  const [guest] = guestsPutAside();
  if (!guest) return;
  try {
    await api.post("/me/merges", { guest_token: guest });
  } catch (error) {
    // The guest is gone already: another tab merged it, or the answer was lost.
    if (!(error instanceof Problem && error.errors[0]?.field === "guest_token")) throw error;
  }
  remember(
    "guest-tokens",
    guestsPutAside().filter((token) => token !== guest),
  );
}

export function guestPanel() {
  async function merge() {
    await mergeGuest();
    if (!guestsPutAside().length) element.remove();
    toast("The guest's matches are now yours.");
  }
  const element = panel(
    "A guest played here",
    h("p", {}, "If that was you, bring those matches into this account."),
    button("Merge the guest", () => askFirst("Merge the guest?", WHAT_MOVES, "Merge", merge)),
  );
  return guestsPutAside().length > 0 && element;
}
