/** Outlasting a lost connection or a restart of the server, and saying so meanwhile. */

import { retry } from "/static/browser/client/client.js";
import { unreachable } from "/static/browser/client/problem.js";
import { api, withToken } from "./api.js";
import { byId, h, redraw } from "./dom.js";
import { toast } from "./toast.js";

/** @import {Answer, FeedPath, Path, Query} from "/static/browser/client/routes.js" */

/** A hidden tab polls this often, which keeps the player shown as online. */
export const HIDDEN_PAUSE_MS = 30_000;

/** What to say for each request that keeps failing. @type {Map<unknown, string>} */
const failing = new Map();

function showState() {
  const [state = ""] = failing.values();
  redraw(byId("connection"), state, () => state && h("p", "toast", state));
}

/** Options for retrying without end. Call `recovered` when it stops. @param {AbortSignal} signal */
function untilAnswered(signal) {
  /** @param {import("./api.js").Problem} problem @param {number} failures */
  function onRetry(problem, failures) {
    if (problem.status === 429) failing.set(onRetry, problem.message);
    else if (failures > 1) failing.set(onRetry, "Reconnecting…"); // One failure is not shown.
    showState();
  }
  function recovered() {
    failing.delete(onRetry);
    showState();
  }
  return { options: { signal, onRetry, patienceMs: Infinity }, recovered };
}

/**
 * Repeats a request until the server answers it, so it must be harmless to repeat.
 * @template T @param {() => Promise<T>} send @param {AbortSignal} signal
 */
export function persist(send, signal) {
  const { options, recovered } = untilAnswered(signal);
  return retry(send, options).finally(recovered);
}

/**
 * A GET that waits out a lost connection.
 * @template {string} P
 * @param {Path<"get", P>} path @param {AbortSignal} signal @param {Query<"get", P>} [query]
 */
export const load = (path, signal, query) =>
  persist(() => api.get(path, { signal, query }), signal);

/**
 * Code that the first load leaves out. If it cannot be had, that is told as a lost connection.
 * @template T @param {Promise<T>} importing
 */
export const fetched = (importing) =>
  importing.catch(() => {
    throw unreachable();
  });

/** Loads the screen again, since a restore from a backup makes its data out of date. */
export function startOver() {
  dispatchEvent(new Event("hashchange"));
  toast("The server has gone back to an earlier point.");
}

/**
 * Long-polls a feed until `signal` aborts. Its cursor means that nothing is missed or seen twice.
 * A browser has few connections, so a hidden tab holds none, and only asks now and then.
 * @template {string} P @param {FeedPath<P>} path @param {number} after @param {AbortSignal} signal
 * @param {(page: Answer<"get", P>) => unknown} onPage
 */
export function follow(path, after, signal, onPage, hiddenPauseMs = () => HIDDEN_PAUSE_MS) {
  const { options, recovered } = untilAnswered(signal);
  return withToken(async (token) => {
    for await (const page of api.follow(path, after, { ...options, token, hiddenPauseMs })) {
      recovered();
      if (page.reset) return startOver();
      await onPage(page);
      if (signal.aborted) return;
    }
  }).finally(recovered);
}
