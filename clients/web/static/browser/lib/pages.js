/** A long list, a page at a time. */

import { api } from "./api.js";
import { button } from "./controls.js";
import { h, set } from "./dom.js";

/**
 * @template Item
 * @param {string} path With its query, if it has one.
 * @param {{results: Item[], next_cursor: string | null}} first
 * @param {(item: Item) => HTMLElement} row
 * @param {string} [look]
 */
export function pagedList(path, first, row, look = "") {
  const list = h("ul", `list ${look}`, first.results.map(row));
  let cursor = first.next_cursor;
  const more = button("Show more", async () => {
    const joint = path.includes("?") ? "&" : "?";
    const page = await api.get(`${path}${joint}cursor=${encodeURIComponent(cursor ?? "")}`);
    const rows = page.results.map(row);
    list.append(...rows);
    // The keyboard goes on from the first new row, and is not lost with the button.
    if (rows.length) set(rows[0], { tabindex: -1 }).focus();
    list.classList.add("extended");
    cursor = page.next_cursor;
    more.hidden = !cursor;
  });
  more.hidden = !cursor;
  return [list, more];
}
