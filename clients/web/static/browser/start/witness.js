/** What this device saw before the cards were played, to hold the server to it afterwards. */

import { recall, remember } from "../lib/storage.js";

const MATCHES_KEPT = 100;

/** @typedef {{id: string, commitment: string, entropy: string}} Testimony */

/** @returns {Testimony[]} */
const testimonies = () => recall("commitments") ?? [];

export const newEntropy = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(36)).join("");

/** @param {string} id */
export const testimony = (id) => testimonies().find((seen) => seen.id === id);

/** Keeps the first commitment seen for a match. @param {Match} match @param {string} [entropy] */
export function witness({ id, fairness }, entropy = "") {
  if (!fairness || fairness.secret || testimony(id)) return;
  const seen = { id, commitment: fairness.commitment, entropy };
  remember("commitments", [seen, ...testimonies()].slice(0, MATCHES_KEPT));
}
