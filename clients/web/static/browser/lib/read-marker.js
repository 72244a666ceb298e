/** Telling the server how far the player has read. */

const SIGNS_OF_A_READER = ["visibilitychange", "pointerdown", "pointermove", "keydown", "wheel"];
const ATTENTION_MS = 30_000;

/**
 * Moves a read marker, but only while the player is using this tab. The server does not push what
 * is marked as read, so a hidden or idle tab would keep it from their phone.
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
