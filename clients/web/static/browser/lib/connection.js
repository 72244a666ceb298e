/** Outlasting a lost connection or a restart of the server, and saying so meanwhile. */

import { retry } from "/static/browser/client/client.js";
import { unreachable } from "/static/browser/client/problem.js";
import { api, Problem, withToken } from "./api.js";
import { homeLink } from "./controls.js";
import { byId, h, redraw } from "./dom.js";
import { remember } from "./storage.js";
import { sleep } from "./time.js";
import { toast } from "./toast.js";

/** @import {Answer, FeedPath, Path, Query} from "/static/browser/client/routes.js" */

/** A hidden tab polls this often, which keeps the player shown as online. */
export const HIDDEN_PAUSE_MS = 30_000;

/** A request with no answer is mentioned after this long. */
const SLOW_MS = 4000;
/** Code that has not come by then is taken as lost, as a request to the API is. */
const CODE_PATIENCE_MS = 20_000;

/** The last problem of each request that keeps failing. @type {Map<unknown, Problem>} */
const failing = new Map();
/** The requests that are taking long. */
const slow = new Set();
let hasBeenCutOff = false;

/** Stands in for a screen until that is drawn. */
export const placeholder = h("div", "page stack");

function stateInWords() {
  const [problem] = failing.values();
  if (!problem) return slow.size ? "The connection is slow, or you are offline. Still trying…" : "";
  if (problem.status === 429) return problem.message;
  return navigator.onLine
    ? "You are offline, or the server is down. Reconnecting…"
    : "You are offline. Reconnecting…";
}

/** Says how the connection is: in the placeholder if that shows, and otherwise over the screen. */
export function showState() {
  const state = stateInWords();
  const over = placeholder.isConnected ? "" : state;
  redraw(byId("connection"), over, () => over && h("p", "toast", over));
  redraw(placeholder, [state, placeholder.isConnected], () =>
    state
      ? [
          h("header", "page-head", homeLink(), failing.size > 0 && h("h1", {}, "Not connected")),
          h("p", { role: "alert" }, state),
          h("p", "muted", "This page will open by itself."),
        ]
      : h("p", "muted", "Loading…"),
  );
}

/** Options for retrying without end. Call `recovered` when it stops. @param {AbortSignal} signal */
function untilAnswered(signal) {
  /** @param {Problem} problem @param {number} failures */
  function onRetry(problem, failures) {
    if (problem.status === 429 || failures > 1) failing.set(onRetry, problem); // One is not shown.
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
  const timer = setTimeout(() => {
    slow.add(options);
    showState();
  }, SLOW_MS);
  function end() {
    signal.removeEventListener("abort", end);
    clearTimeout(timer);
    slow.delete(options);
    recovered();
  }
  signal.addEventListener("abort", end); // An import cannot be aborted.
  return retry(send, options).finally(end);
}

/**
 * A GET that waits out a lost connection.
 * @template {string} P
 * @param {Path<"get", P>} path @param {AbortSignal} signal @param {Query<"get", P>} [query]
 */
export const load = (path, signal, query) =>
  persist(() => api.get(path, { signal, query }), signal);

const hasTyped = () =>
  [...document.querySelectorAll("textarea"), ...document.querySelectorAll("input")].some(
    (input) => input.type !== "checkbox" && input.value !== input.defaultValue,
  );

/** Whether a reload has just been tried, with the server in reach all along. */
function hasJustReloaded() {
  const [visit] = performance.getEntriesByType("navigation");
  const isReload = /** @type {PerformanceNavigationTiming} */ (visit)?.type === "reload";
  return isReload && !hasBeenCutOff && performance.now() < 3 * CODE_PATIENCE_MS;
}

/**
 * Code that the first load leaves out. If it fails while the server answers, the page is reloaded:
 * the browser may remember an earlier failure, or the code is a newer release's.
 * @template T @param {Promise<T>} importing @returns {Promise<T>}
 */
export async function fetched(importing) {
  try {
    return await Promise.race([importing, sleep(CODE_PATIENCE_MS).then(() => Promise.reject())]);
  } catch {
    await api.get("/config").catch(() => {
      hasBeenCutOff = true;
      throw unreachable();
    });
    if (hasTyped() || hasJustReloaded()) {
      const detail = "A part of the site could not be loaded. Reload the page to try again.";
      throw new Problem({ status: 424, code: "not_loaded", detail });
    }
    location.reload();
    return new Promise(() => {});
  }
}

const drawAgain = () => dispatchEvent(new Event("hashchange"));

/** A hidden tab says it once it is looked at. */
function tellOfRestore() {
  if (document.hidden) document.addEventListener("visibilitychange", tellOfRestore, { once: true });
  else toast("The server has gone back to an earlier point.");
}

/** Loads the screen again, since a restore from a backup makes its data out of date. */
export function startOver() {
  remember("restored", Date.now());
  drawAgain();
  tellOfRestore();
}

/** Only a feed that has gone back tells of a restore, so a tab also hears of one from the others. */
export function followRestores() {
  addEventListener("storage", ({ key }) => {
    if (key !== "blacklady.restored") return;
    if (!hasTyped()) drawAgain();
    tellOfRestore();
  });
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
