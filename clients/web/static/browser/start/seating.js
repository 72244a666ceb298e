/** Taking a seat, by any of the API's ways. */

import { ensurePlayer } from "../account/identity.js";
import { api } from "../lib/api.js";
import { recall, remember, THIS_TAB } from "../lib/storage.js";
import { newEntropy, witness } from "./witness.js";

/** @import {Body, Path} from "/static/browser/client/routes.js" */

/** @param {string} id */
export const matchAddress = (id) => `#/match/${id}`;

/**
 * It is kept while a request has had no answer, so that trying again is the same request.
 * @param {string | null} entropy
 */
const keepEntropy = (entropy) => remember("unused-entropy", entropy, THIS_TAB);

/**
 * Sits down, adding this device's own randomness to the shuffle.
 * @template {string} P @param {Path<"post", P, Match>} path @param {Body<"post", P>} [body]
 */
export async function takeSeat(path, body) {
  const entropy = recall("unused-entropy", THIS_TAB) ?? newEntropy();
  keepEntropy(entropy);
  const send = async () => {
    await ensurePlayer();
    return api.request("POST", path, { ...body, entropy });
  };
  /** @type {Match} */
  const match = await send().catch((error) => {
    // The token had been revoked, and has been dropped. A guest can go on.
    if (error.code === "not_authenticated") return send();
    if (!error.mayPass) keepEntropy(null);
    throw error;
  });
  keepEntropy(null);
  witness(match, entropy);
  if (location.pathname !== "/") history.replaceState(null, "", "/");
  if (location.hash === matchAddress(match.id)) dispatchEvent(new Event("hashchange"));
  else location.hash = matchAddress(match.id);
}
