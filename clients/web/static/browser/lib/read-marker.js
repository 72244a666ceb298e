/** Telling the server how far the player has read. */

const SIGNS_OF_A_READER = ["visibilitychange", "pointerdown", "pointermove", "keydown", "wheel"];
const ATTENTION_MS = 30_000;

/**
 * Gives a test of whether the player is using this tab.
 * @param {() => void} onReturn Called when they come back to it. @param {AbortSignal} signal
 */
export function attention(onReturn, signal) {
  let seenAt = Date.now();
  const isLooking = () => !document.hidden && Date.now() - seenAt <= ATTENTION_MS;
  /** @param {Event} sign */
  function noteReader({ type }) {
    const isBack = type === "visibilitychange" || !isLooking();
    seenAt = Date.now();
    if (isBack) onReturn();
  }
  for (const sign of SIGNS_OF_A_READER) {
    document.addEventListener(sign, noteReader, { signal, passive: true });
  }
  return isLooking;
}

/**
 * Moves a read marker, but only while the player is using this tab. The server does not push what
 * is marked as read, so a hidden or idle tab would keep it from their phone.
 * @param {(seq: number) => Promise<unknown>} put @param {AbortSignal} signal
 * @returns {(seq: number) => void}
 */
export function readMarker(put, signal) {
  let unsent = 0;
  const isLooking = attention(send, signal);
  function send() {
    if (!isLooking() || !unsent) return;
    put(unsent).catch(console.warn);
    unsent = 0;
  }
  return (seq) => {
    unsent = seq;
    send();
  };
}
