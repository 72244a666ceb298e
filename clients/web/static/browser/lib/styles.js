/** Style sheets that the first load leaves out. */

import { fetched } from "./connection.js";
import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** Adds a sheet to the page once. One that fails is asked for again next time. @param {URL} url */
export function loadStyles({ href }) {
  const loaded =
    loading.get(href) ??
    new Promise((onload, fail) => {
      const onerror = () => {
        loading.delete(href);
        link.remove();
        fail();
      };
      const link = h("link", { rel: "stylesheet", href, onload, onerror });
      document.head.append(link);
    });
  loading.set(href, loaded);
  return fetched(loaded);
}
