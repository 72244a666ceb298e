/** Requests to the public API, through the client library, with this device's bearer token. */

import { Client, newKey, Problem } from "/static/browser/client/client.js";
import { recall } from "./storage.js";

export { Problem };

/** Long enough to outlast a lost answer, and short enough for someone who pressed a button. */
const WRITE_PATIENCE_MS = 2000;
/** For this long, making a POST that had no answer again is a retry, and not a second wish. */
const RETRY_WINDOW_MS = 300_000;

/** The `Idempotency-Key` of each such POST, by its path and body. @type {Map<string, string>} */
const unanswered = new Map();

export const client = new Client("", { patienceMs: 0 });

/** @typedef {{signal?: AbortSignal, anonymous?: boolean, token?: string}} Options */

/**
 * Calls the library with the stored token, and tells `followIdentity` if it is refused.
 * @template T @param {(token: string | null) => Promise<T>} call @param {Options} [options]
 */
export async function withToken(call, { anonymous = false, token: given } = {}) {
  const token = given ?? (anonymous ? null : recall("token"));
  try {
    return await call(token);
  } catch (error) {
    if (error instanceof Problem && error.code === "not_authenticated") {
      if (token) dispatchEvent(new CustomEvent("token-refused", { detail: token }));
      error.message = "This device has been signed out. Sign in again, or go on as a new guest.";
    }
    throw error;
  }
}

/**
 * @param {string} method @param {string} path @param {unknown} body @param {Options} options
 * @param {string} [key]
 */
function request(method, path, body, options = {}, key = undefined) {
  const [{ signal }, patienceMs] = [options, method === "GET" ? 0 : WRITE_PATIENCE_MS];
  const send = (/** @type {string | null} */ token) =>
    client.request(method, path, body, { signal, token, patienceMs, key });
  return withToken(send, options);
}

/** @param {string} path @param {unknown} [body] @param {Options} [options] */
async function post(path, body = {}, options = {}) {
  const wish = JSON.stringify([path, body]);
  const key = unanswered.get(wish) ?? newKey();
  unanswered.delete(wish);
  try {
    return await request("POST", path, body, options, key);
  } catch (error) {
    if (error instanceof Problem && error.mayPass) {
      unanswered.set(wish, key);
      setTimeout(() => unanswered.get(wish) === key && unanswered.delete(wish), RETRY_WINDOW_MS);
    }
    throw error;
  }
}

/**
 * Another tab, or a request whose answer was lost, may have got there first.
 * @param {string} path @param {Options} [options]
 */
async function remove(path, options) {
  try {
    await request("DELETE", path, undefined, options);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
  }
}

/** An answer with no content, or one that is not ready yet (202), is null. */
export const api = {
  /** @param {string} path @param {Options} [options] */
  get: (path, options) => request("GET", path, undefined, options),
  post,
  /** @param {string} path @param {unknown} [body] */
  put: (path, body = {}) => request("PUT", path, body),
  /** @param {string} path @param {unknown} body */
  patch: (path, body) => request("PATCH", path, body),
  delete: remove,
};

/** Every page of a list. @param {string} path @param {Options} [options] */
export function listAll(path, options = {}) {
  return withToken(async (token) => {
    const items = [];
    for await (const item of client.listAll(path, { signal: options.signal, token })) {
      items.push(item);
    }
    return items;
  }, options);
}
