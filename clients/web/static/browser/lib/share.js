/** Shares a link or a result by a phone's share sheet, or else by the clipboard. */

import { toast } from "./toast.js";

/** @param {ShareData} data @param {string} copied @param {string} ifRefused */
async function share(data, copied, ifRefused) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches)
      return await navigator.share(data);
    await navigator.clipboard.writeText(data.url ?? data.text ?? "");
    toast(copied);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) toast(ifRefused);
  }
}

/** @param {string} url */
export const shareLink = (url) =>
  share({ title: "Black Lady", url }, "The link is copied.", `Copy this link: ${url}`);

/** @param {string} text */
export const shareResult = (text) => share({ text }, "Your result is copied.", text);
