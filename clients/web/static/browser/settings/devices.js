/** Where the player is signed in, linking another device, and tokens for programs. */

import { api, listAll } from "../lib/api.js";
import { button, field, form, panel } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { askFirst, openSheet } from "../lib/sheet.js";
import { dateOf } from "../lib/time.js";
import { dotted, listed } from "../lib/words.js";
import { checkboxes, refreshing, removableRow, showSecret } from "./parts.js";

/** @type {[Api["Token"]["scopes"][number], string][]} */
const SCOPES = [
  ["read", "Read your matches"],
  ["play", "Play and chat"],
  ["notify", "Set up notifications"],
  ["social", "Manage friends"],
  ["account", "Manage or delete the account"],
];

/** A token's scopes in words, or null if it has them all. @param {string[]} scopes */
function limits(scopes) {
  if (["read", "play", "account"].every((scope) => scopes.includes(scope))) return null;
  const allowed = SCOPES.filter(([scope]) => scopes.includes(scope));
  return h("small", {}, `May only ${listed(allowed.map(([, words]) => words.toLowerCase()))}`);
}

/** @param {Api["Token"]} token */
const revoke = ({ id }) => api.delete(`/me/tokens/${id}`);

/** @param {Api["Token"]} token @param {() => Promise<void>} refresh */
function row(token, refresh) {
  const { name, current, scopes, created_at, last_used_at } = token;
  const used = current ? "This device" : `Last used ${dateOf(last_used_at)}`;
  return removableRow(
    name || "Unnamed device",
    [h("small", {}, dotted(used, `Added ${dateOf(created_at)}`)), limits(scopes)],
    !current && {
      verb: "Revoke",
      effect: "It is signed out at once, and gets no more pushes.",
      act: () => revoke(token).then(refresh),
    },
  );
}

/** @param {AbortSignal} [signal] */
const listTokens = (signal) => listAll("/me/tokens", signal, { limit: 100 });

/** @param {Api["Token"][]} known @param {() => Promise<void>} refresh */
function openNewToken(known, refresh) {
  const name = h("input", { required: true, maxlength: 60 });
  const scopes = checkboxes("It may", SCOPES, (scope) => scope === "read" || scope === "play");
  const fields = [
    h("p", "muted", "A token lets a program of your own act as you, until you revoke it."),
    field("Name", name),
    scopes.element,
  ];
  /**
   * Revokes the spare tokens that retries made. Each lost answer leaves one.
   * @param {Api["Token"]} made
   */
  async function revokeUnseen(made) {
    const wanted = new Set([made, ...known].map(({ id }) => id));
    for (const token of await listTokens()) {
      if (token.name === made.name && !wanted.has(token.id)) await revoke(token);
    }
  }
  async function make() {
    const made = await api.post("/me/tokens", { name: name.value, scopes: scopes.chosen() });
    await revokeUnseen(made).then(refresh).catch(console.warn);
    showSecret("Your new token", made.token);
  }
  openSheet("Make a token", form(fields, "Make it", make));
}

/** @param {AbortSignal} signal */
export const tokensPanel = (signal) =>
  refreshing(async (refresh) => {
    const tokens = await listTokens(signal);
    const others = tokens.filter(({ current }) => !current);
    async function revokeOthers() {
      for (const token of others) await revoke(token);
      await refresh();
    }
    const effect = "Every device and token but this one is signed out at once.";
    const ask = () => askFirst("Revoke all the others?", effect, "Revoke them", revokeOthers);
    const ordered = [...tokens.filter(({ current }) => current), ...others];
    return panel(
      "Signed in",
      h(
        "ul",
        "list",
        ordered.map((token) => row(token, refresh)),
      ),
      others.length > 1 && button("Revoke all the others", ask, "danger"),
      button("Make a token", () => openNewToken(tokens, refresh)),
    );
  });

function linkPanel() {
  const shown = h("div", { class: "stack slot", role: "status" });
  async function link() {
    const { link_code } = await api.post("/me/link-codes");
    fill(
      shown,
      h("p", "link-code", link_code),
      h(
        "p",
        "muted",
        "On the other device, choose “Sign in” and then “Enter a link code”. It works once, for 10 minutes.",
      ),
    );
  }
  return panel("Play somewhere else", button("Link another device", link, "primary"), shown);
}

/** @param {import("./parts.js").Account} account */
export const devicesPanels = async ({ signal }) => [linkPanel(), await tokensPanel(signal)];
