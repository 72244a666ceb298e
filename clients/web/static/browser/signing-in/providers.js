/** The buttons that lead to a provider, such as Apple. The rest is in `providers/`. */

import { button } from "../lib/controls.js";
import { fetched } from "../lib/on-demand.js";
import { fromCode } from "../lib/words.js";

/** @param {string} provider @param {import("../providers/trip.js").Errand} errand */
export const goToProvider = async (provider, errand) =>
  (await fetched(import("../providers/trip.js"))).setOut(provider, errand);

/**
 * @param {string[]} providers
 * @param {import("../providers/trip.js").Errand} errand
 */
export const providerButtons = (providers, errand = { purpose: "sign-in" }) =>
  providers.map((name) =>
    button(`Continue with ${fromCode(name)}`, () => goToProvider(name, errand)),
  );
