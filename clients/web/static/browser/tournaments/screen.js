/** Everything under `#/tournaments`. None of this folder is loaded until it is wanted. */

import { ensurePlayer } from "../account/identity.js";
import { persist } from "../lib/connection.js";
import { detailScreen } from "./detail.js";
import { listScreen } from "./list.js";
import { organiseScreen } from "./organise.js";

/** @type {DrawScreen} */
export async function tournamentsScreen(signal, argument) {
  await persist(() => ensurePlayer(), signal);
  if (argument === "new" || argument === "weekly") return organiseScreen(signal, argument);
  return (argument ? detailScreen : listScreen)(signal, argument);
}
