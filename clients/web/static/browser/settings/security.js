/** The email address, the password, and the other ways to sign in. */

import { api } from "../lib/api.js";
import { load } from "../lib/connection.js";
import { button, fieldFor, form, linkButton, panel } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { complain, toast } from "../lib/toast.js";
import { forgotButton, input } from "../signing-in/access.js";
import { accountInUse } from "../signing-in/switching.js";
import { refreshing } from "./parts.js";
import { passwordButton } from "./password.js";
import { openProof, providersPanel } from "./providers.js";

/** @import {Account} from "./parts.js" */

/** @param {string | null} old */
export const addressTitle = (old) => (old ? "Change your address" : "Add an address");

/** @param {string | null} old @returns {[HTMLInputElement, HTMLElement]} */
export function addressField(old) {
  const address = set(input("email", "email"), { value: old, required: !old });
  const removal = "Leave it empty to remove the address. You then cannot reset a password.";
  return [address, fieldFor("email", "Email address", address, old && removal)];
}

/** @param {string | null} old @param {() => Promise<void>} refresh */
function openAddress(old, refresh) {
  const [address, asked] = addressField(old);
  const password = input("current-password", "password");
  const fields = [asked, fieldFor("current_password", "Your password", password)];
  async function save() {
    await api.patch("/me", { email: address.value || null, current_password: password.value });
    await refresh();
  }
  openSheet(addressTitle(old), form(fields, "Save address", save));
}

async function sendLink() {
  await api.post("/me/email-verifications");
  toast("A new link is on its way.");
}

/** @param {Api["Me"]} me @param {boolean} sendsMail */
function aboutAddress({ email, email_verified }, sendsMail) {
  if (!sendsMail) return "This server sends no email.";
  if (!email) return "With one, you can reset your password, and be mailed about slow matches.";
  return email_verified ? "Verified." : "Not verified yet. Follow the link that was mailed to it.";
}

/** @param {Account} account @param {boolean} sendsMail */
const emailPanel = (account, sendsMail) =>
  refreshing(async (refresh) => {
    const { signal } = account;
    const me = await load("/me", signal);
    const { email, email_verified, has_password } = me;
    if (email && !email_verified) {
      // The mailed link opens in another tab, so check again when this one gets the focus.
      const lookAgain = () => document.querySelector("dialog[open]") ?? refresh().catch(complain);
      addEventListener("focus", lookAgain, { once: true, signal });
    }
    const edit = () =>
      has_password
        ? openAddress(email, refresh)
        : openProof(account, addressTitle(email), "address");
    return panel(
      "Email",
      email && h("p", {}, h("b", {}, email)),
      h("p", "muted", aboutAddress(me, sendsMail)),
      sendsMail && email && !email_verified && button("Send another link", sendLink, "primary"),
      email && button("Change address", edit),
      !email && sendsMail && button("Add an address", edit, "primary"),
    );
  });

/** @param {Account} account */
export async function securityPanels(account) {
  const { me, config, signal } = account;
  if (me.guest) {
    return [
      await accountInUse("A guest has neither", me, signal),
      linkButton("Sign up", "#/account", "primary"),
    ];
  }
  const sendsMail = config.channels.includes("email");
  const withNone = [
    h("p", "muted", "This account has none."),
    button("Set a password", () => openProof(account, "Set a password", "password")),
  ];
  return [
    await emailPanel(account, sendsMail),
    panel(
      "Password",
      me.has_password ? passwordButton() : withNone,
      me.has_password && sendsMail && forgotButton(),
    ),
    await providersPanel(account),
  ];
}
