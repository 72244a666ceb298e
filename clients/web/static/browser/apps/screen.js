/** The apps that may act for the player, and those that the player has registered. */

import { loadProfile } from "../account/name.js";
import { api, listAll } from "../lib/api.js";
import { button, checkbox, field, form, linkButton, panel } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { askFirst, openSheet } from "../lib/sheet.js";
import { dateAndTime } from "../lib/time.js";
import { accountPage } from "../settings/parts.js";
import { madeBy, scopeList } from "./access.js";

/** @param {string} name @param {Child[]} content */
const namedRow = (name, ...content) =>
  h("li", {}, h("div", "grow stack", h("h3", {}, h("bdi", {}, name)), content));

/** @param {Api["Grant"]} grant @param {() => Promise<unknown>} redraw */
function grantRow(grant, redraw) {
  const revoke = () =>
    askFirst(
      `Revoke ${grant.name}?`,
      "It is signed out everywhere at once, and is sent no more of your notifications.",
      "Revoke it",
      () => api.delete(`/me/grants/${grant.client_id}`).then(redraw),
    );
  return namedRow(
    grant.name,
    h("small", {}, madeBy(grant), ` Last used about ${dateAndTime(grant.last_used_at)}.`),
    scopeList(grant),
    button("Revoke", revoke, "small"),
  );
}

/** @param {Api["RegisteredApp"]} app */
function credentials({ client_id, client_secret, redirect_uris, confidential }) {
  const facts = {
    "Client id": client_id,
    "Client secret": client_secret ?? (confidential ? "Shown only when registered" : "None"),
    Redirects: redirect_uris.join(", ") || "None",
  };
  const lines = Object.entries(facts).map(([name, fact]) => [h("dt", {}, name), h("dd", {}, fact)]);
  return h("dl", "facts", lines);
}

/** @param {Api["App"]} app @param {() => Promise<unknown>} redraw */
function appRow(app, redraw) {
  const ask = () =>
    askFirst(
      `Delete ${app.name}?`,
      "It stops working for every player who uses it. This cannot be undone.",
      "Delete it",
      () => api.delete(`/me/apps/${app.id}`).then(redraw),
    );
  return namedRow(
    app.name,
    app.disabled && h("p", "fault", "A moderator has disabled this app."),
    credentials(app),
    button("Delete", ask, "small danger"),
  );
}

/** @param {() => Promise<unknown>} redraw */
function openRegistration(redraw) {
  const name = h("input", { required: true, maxlength: 60 });
  const redirects = h("textarea", { rows: 3, autocapitalize: "none", spellcheck: "false" });
  const confidential = checkbox(false);
  const fields = [
    field("Name", name, "Players see it when the app asks for access."),
    field("Redirect addresses", redirects, "One on each line. The device grant needs none."),
    field("It runs on a server", confidential, "It then gets a secret, which it must keep."),
  ];
  async function register() {
    const app = await api.post("/me/apps", {
      name: name.value,
      redirect_uris: redirects.value.split(/\s+/).filter(Boolean),
      confidential: confidential.checked,
    });
    const warning = app.confidential && h("p", {}, "Copy the secret now. It is not shown again.");
    openSheet("Your app is registered", warning, credentials(app));
    await redraw();
  }
  openSheet("Register an app", form(fields, "Register", register));
}

/** @type {DrawScreen} */
export async function appsScreen(signal) {
  const me = await loadProfile(signal);
  const content = h("div", "stack");
  /** @returns {Promise<HTMLElement>} */
  async function redraw() {
    const [grants, apps] = me
      ? await Promise.all([listAll("/me/grants", signal), listAll("/me/apps", signal)])
      : [[], []];
    const grantRows = grants.map((grant) => grantRow(grant, redraw));
    const appRows = apps.map((app) => appRow(app, redraw));
    return fill(
      content,
      panel(
        "Apps that can act for you",
        grants.length ? h("ul", "list", grantRows) : h("p", "muted", "You have allowed none."),
        linkButton("Enter a device's code", "#/device"),
      ),
      panel(
        "Apps that you make",
        apps.length > 0 && h("ul", "list", appRows),
        me && !me.guest
          ? button("Register an app", () => openRegistration(redraw))
          : h("p", "muted", "Registering an app needs an account."),
      ),
    );
  }
  return accountPage("Apps", await redraw());
}
