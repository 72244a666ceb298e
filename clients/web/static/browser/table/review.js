/** The way in to a hand's review, which the first load leaves out. */

import { fetched } from "../lib/connection.js";

/** @param {Match} match @param {number} number */
export const openReview = async (match, number) =>
  (await fetched(import("../review/sheet.js"))).openReview(match, number);
