/** A file from the API. A plain link would not carry the token. */

import { problemOf, unreachable } from "/static/browser/client/problem.js";
import { withToken } from "../lib/api.js";
import { download } from "../lib/dom.js";

/** @param {string} path @param {string} name */
export async function downloadFile(path, name) {
  const file = await withToken(async (token) => {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(`/api/v1${path}`, { headers }).catch(() =>
      Promise.reject(unreachable()),
    );
    if (!response.ok) throw await problemOf(response);
    return response.blob();
  });
  download(name, file);
}
