/** Taking a seat, by any of the API's ways. */

import { ensurePlayer } from "../account/identity.js";
import { api } from "../lib/api.js";
import { newEntropy, witness } from "./witness.js";

/** @import {Body, Path} from "/static/browser/client/routes.js" */

/** @param {string} id */
export const matchAddress = (id) => `#/match/${id}`;

/**
 * Kept while a request has had no answer, so that trying again is the same request.
 * @type {string | null}
 */
let unusedEntropy = null;

/**
 * Sits down, adding this device's own randomness to the shuffle.
 * @template {string} P @param {Path<"post", P, Match>} path @param {Body<"post", P>} [body]
 */
export async function takeSeat(path, body) {
  const entropy = unusedEntropy ?? newEntropy();
  unusedEntropy = entropy;
  const send = async () => {
    await ensurePlayer();
    return api.request("POST", path, { ...body, entropy });
  };
  /** @type {Match} */
  const match = await send().catch((error) => {
    // The token had been revoked, and has been dropped. A guest can go on.
    if (error.code === "not_authenticated") return send();
    if (!error.mayPass) unusedEntropy = null;
    throw error;
  });
  unusedEntropy = null;
  witness(match, entropy);
  if (location.pathname !== "/") history.replaceState(null, "", "/");
  if (location.hash === matchAddress(match.id)) dispatchEvent(new Event("hashchange"));
  else location.hash = matchAddress(match.id);
}
