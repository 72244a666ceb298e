/** A list that is loaded again whenever one of its filters changes. */

import { fill, h } from "../lib/dom.js";
import { complain } from "../lib/toast.js";

/** @param {HTMLElement[]} filters @param {() => Promise<Child>} draw */
export async function filteredList(filters, draw) {
  const element = h("div", "panel stack");
  let latest = 0;
  async function show() {
    const asked = ++latest;
    const content = await draw();
    if (asked === latest) fill(element, content); // Answers can come out of order.
  }
  for (const filter of filters) filter.addEventListener("change", () => show().catch(complain));
  await show();
  return element;
}
