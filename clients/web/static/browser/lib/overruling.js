/** The retry of a PUT or a DELETE would undo a later one to the same resource, so it stops. */

/** @import {Problem} from "./api.js" */

/** The latest write to each resource, as a function that stops it. @type {Map<string, () => void>} */
const latest = new Map();

/**
 * One that is stopped fails with its last problem. A first try is always left to finish.
 * @template T @param {string} resource
 * @param {(options: {signal: AbortSignal, onRetry: (problem: Problem) => void}) => Promise<T>} send
 */
export async function untilOverruled(resource, send) {
  const retries = new AbortController();
  /** @type {Problem | undefined} */
  let failure;
  function stopIfOverruled() {
    if (failure && latest.get(resource) !== stopIfOverruled) retries.abort(failure);
  }
  /** @param {Problem} problem */
  function onRetry(problem) {
    failure = problem;
    stopIfOverruled();
  }
  const stopEarlier = latest.get(resource);
  latest.set(resource, stopIfOverruled);
  stopEarlier?.();
  try {
    return await send({ signal: retries.signal, onRetry });
  } finally {
    if (latest.get(resource) === stopIfOverruled) latest.delete(resource);
  }
}
