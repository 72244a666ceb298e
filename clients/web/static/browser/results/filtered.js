/** A list that is loaded again whenever one of its filters changes. */

import { load } from "../lib/connection.js";
import { fill, h } from "../lib/dom.js";
import { complain } from "../lib/toast.js";

/**
 * @param {HTMLElement[]} filters @param {() => string} pathNow
 * @param {(path: string, first: any) => Child} draw @param {AbortSignal} signal
 */
export async function filteredList(filters, pathNow, draw, signal) {
  const element = h("div", "panel stack");
  async function show() {
    const path = pathNow();
    const first = await load(path, signal);
    if (path === pathNow()) fill(element, draw(path, first)); // Answers can come out of order.
  }
  for (const filter of filters) filter.addEventListener("change", () => show().catch(complain));
  await show();
  return element;
}
