/** Who this device plays as. A guest is made only when one is first needed. */

import { api } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";

/** @returns {string | null} */
export const currentToken = () => recall("token");

export const hasPlayer = () => currentToken() !== null;

/** @param {string} [name] Replaces the player's present one. */
export async function ensurePlayer(name = "") {
  const display_name = name.trim() || undefined;
  if (!hasPlayer()) {
    const { token } = await api.post("/guests", { display_name });
    // Another tab may have made a guest meanwhile, and be playing as them.
    if (!hasPlayer()) return remember("token", token);
  }
  if (display_name) await api.patch("/me", { display_name });
}

/** "Firefox on Android", to tell this device from the player's others. */
export function browserName() {
  const first = (/** @type {string[]} */ ...names) =>
    names.find((name) => navigator.userAgent.replace("Edg/", "Edge/").includes(name));
  const system = first("Android", "iPhone", "iPad", "Windows", "Mac", "Linux");
  return `${first("Edge", "Firefox", "Chrome", "Safari") ?? "Browser"}${system ? ` on ${system}` : ""}`;
}

/**
 * Plays with this token from now on. A guest's token is the only way back to their matches, so the
 * old one is put aside, unless it is known to be an account's.
 * @param {string} token @param {string | null} [accountToken]
 */
export function switchTo(token, accountToken) {
  const old = currentToken();
  if (old && old !== token && old !== accountToken) {
    remember("guest-tokens", [old, ...guestsPutAside()]);
  }
  remember("token", token);
}

/**
 * @param {Api["SignInRequest"]} credentials
 * @param {string | null} accountToken The account to sign out of.
 */
export async function signIn(credentials, accountToken) {
  const { token } = await api.post(
    "/tokens",
    { ...credentials, name: browserName() },
    { token: null },
  );
  switchTo(token, accountToken);
  // Revoke the old token after the switch, so that other tabs do not report a sign-out.
  if (accountToken) {
    await api.delete("/me/tokens/current", { token: accountToken }).catch(console.warn);
  }
}

/** @returns {string[]} */
export const guestsPutAside = () => recall("guest-tokens") ?? [];

/**
 * Drops a token, unless another tab already has, and goes back to the guest who last played here.
 * @param {string | null} token
 */
export function forgetPlayer(token) {
  if (token !== currentToken()) return;
  const [guest = null, ...earlier] = guestsPutAside();
  remember("token", guest);
  remember("guest-tokens", earlier);
}

/**
 * Calls back when the player changes without this tab asking: in another tab, or from elsewhere.
 * @param {() => unknown} onChange
 */
export function followIdentity(onChange) {
  addEventListener("storage", ({ key }) => (!key || key === "blacklady.token") && onChange());
  // A page that the Back button restores has missed any `storage` events.
  addEventListener("pageshow", ({ persisted }) => persisted && onChange());
  addEventListener("token-refused", (event) => {
    const token = /** @type {CustomEvent} */ (event).detail;
    if (token !== currentToken()) return;
    forgetPlayer(token);
    onChange();
  });
}
