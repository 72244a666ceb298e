/** Telling the server how far the player has read. */

const SIGNS_OF_A_READER = ["visibilitychange", "pointerdown", "pointermove", "keydown", "wheel"];
const ATTENTION_MS = 30_000;

/**
 * What is read is not pushed, so in a tab that is hidden or left alone, the marker waits until the
 * player is back.
 * @param {(seq: number) => Promise<unknown>} put @param {AbortSignal} signal
 * @returns {(seq: number) => void}
 */
export function readMarker(put, signal) {
  let [unsent, seenAt] = [0, Date.now()];
  function send() {
    if (document.hidden || Date.now() - seenAt > ATTENTION_MS || !unsent) return;
    put(unsent).catch(console.warn);
    unsent = 0;
  }
  function noteReader() {
    seenAt = Date.now();
    send();
  }
  for (const sign of SIGNS_OF_A_READER) {
    document.addEventListener(sign, noteReader, { signal, passive: true });
  }
  return (seq) => {
    unsent = seq;
    send();
  };
}
