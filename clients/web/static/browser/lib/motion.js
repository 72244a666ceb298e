/** How fast the table plays, and whether things move. */

import { recall, remember } from "./storage.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Each speed multiplies the pauses between moves. @type {Record<string, number>} */
export const SPEEDS = { relaxed: 1.6, normal: 1, quick: 0.3, instant: 0 };

export const speed = () => recall("speed") ?? (reduced.matches ? "quick" : "normal");

/** @param {string} name */
export const setSpeed = (name) => remember("speed", name);

export const pauseFactor = () => SPEEDS[speed()] ?? 1;

/**
 * Resolves when the motion is over, which is at once where motion is unwanted.
 * @param {Element} element @param {Keyframe[]} frames @param {number} ms @param {number} [delay]
 */
export async function animate(element, frames, ms, delay = 0) {
  if (reduced.matches || document.hidden || pauseFactor() === 0) return;
  const scale = Math.min(1, 0.4 + pauseFactor());
  const easing = "cubic-bezier(.35, .1, .2, 1)";
  const motion = element.animate(frames, {
    duration: ms * scale,
    delay: delay * scale,
    easing,
    fill: "backwards",
  });
  await new Promise((resolve) => {
    motion.onfinish = motion.oncancel = resolve;
  });
}

/** How far a box's centre is from an element's. @param {Element} element @param {DOMRect} box */
export function wayTo(element, box) {
  const own = element.getBoundingClientRect();
  const x = box.x + box.width / 2 - own.x - own.width / 2;
  const y = box.y + box.height / 2 - own.y - own.height / 2;
  return { x, y };
}
