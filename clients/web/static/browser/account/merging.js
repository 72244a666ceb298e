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

const GONE =
  "That guest is no longer here to merge. It has been merged already, signed out or deleted.";

/** @param {string} guest */
const dropGuest = (guest) =>
  remember(
    "guest-tokens",
    guestsPutAside().filter((token) => token !== guest),
  );

/** Merges the guest who was put aside last. After a refusal, that guest is kept if it exists. */
export async function mergeGuest() {
  const [guest] = guestsPutAside();
  const gone = new Problem({ status: 404, code: "not_found", detail: GONE });
  if (!guest) throw gone;
  try {
    await api.post("/me/merges", { guest_token: guest });
  } catch (error) {
    if (!(error instanceof Problem && error.errors[0]?.code === "unknown_token")) throw error;
    dropGuest(guest);
    throw gone;
  }
  dropGuest(guest);
}

export function guestPanel() {
  async function merge() {
    await mergeGuest().finally(() => guestsPutAside().length || element.remove());
    toast("The guest's matches are now yours.");
  }
  const element = panel(
    "A guest played here",
    h("p", {}, "If that was you, bring those matches into this account."),
    button("Merge the guest", () => askFirst("Merge the guest?", WHAT_MOVES, "Merge", merge)),
  );
  return guestsPutAside().length > 0 && element;
}
