/** Bringing the matches of a guest who played on this device into the account. */

import { guestsPutAside } from "../account/identity.js";
import { api, Problem } from "../lib/api.js";
import { button, checkbox, field, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { askFirst } from "../lib/sheet.js";
import { remember } from "../lib/storage.js";
import { explain, toast } from "../lib/toast.js";

const WHAT_MOVES =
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
async function mergeGuest() {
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

/** The choice that a guest has on signing in. */
export function createMergeOffer() {
  const wanted = checkbox(false);
  const help = `${WHAT_MOVES} Otherwise, sign out to return to them.`;
  /**
   * Call it once signed in. It gives what to say of a failure, after which the account page offers
   * the merge again.
   */
  async function carryOut() {
    const refusal = wanted.checked && (await mergeGuest().catch(explain));
    return refusal ? `You are signed in, but the guest was not merged. ${refusal}` : null;
  }
  return { element: field("Bring my guest matches along", wanted, help), carryOut };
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
