/** The email address, the password, and the other ways to sign in. */

import { forgotButton, input } from "../account/access.js";
import { accountInUse } from "../account/switching.js";
import { api } from "../lib/api.js";
import { load } from "../lib/connection.js";
import { button, field, form, linkButton, panel } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { complain, toast } from "../lib/toast.js";
import { refreshing } from "./parts.js";
import { passwordButton } from "./password.js";
import { providersPanel } from "./providers.js";

/** @param {string | null} old @param {() => Promise<void>} refresh */
function openAddress(old, refresh) {
  const address = set(input("email", "email"), { value: old, required: !old });
  const password = input("current-password", "password");
  const fields = [
    field("Email address", address, old && "Leave it empty to remove the address."),
    field("Your password", password),
  ];
  async function save() {
    await api.patch("/me", { email: address.value || null, current_password: password.value });
    await refresh();
  }
  openSheet(old ? "Change your address" : "Add an address", form(fields, "Save address", save));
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

/** @param {boolean} sendsMail @param {AbortSignal} signal */
const emailPanel = (sendsMail, signal) =>
  refreshing(async (refresh) => {
    const me = await load("/me", signal);
    const { email, email_verified, has_password } = me;
    if (email && !email_verified) {
      // The mailed link opens in another tab, so check again when this one gets the focus.
      const lookAgain = () => document.querySelector("dialog[open]") ?? refresh().catch(complain);
      addEventListener("focus", lookAgain, { once: true, signal });
    }
    const edit = () => openAddress(email, refresh);
    return panel(
      "Email",
      email && h("p", {}, h("b", {}, email)),
      h("p", "muted", aboutAddress(me, sendsMail)),
      sendsMail && email && !email_verified && button("Send another link", sendLink, "primary"),
      has_password && email && button("Change address", edit),
      has_password && !email && sendsMail && button("Add an address", edit, "primary"),
    );
  });

/** @param {import("./parts.js").Account} account */
export async function securityPanels({ me, config, signal }) {
  if (me.guest) {
    return [
      await accountInUse("A guest has neither", me, signal),
      linkButton("Sign up", "#/account", "primary"),
    ];
  }
  const sendsMail = config.channels.includes("email");
  const throughApp =
    "This account has none. Set a password, or change the address, in the app that made it.";
  return [
    await emailPanel(sendsMail, signal),
    panel(
      "Password",
      me.has_password ? passwordButton() : h("p", "muted", throughApp),
      me.has_password && sendsMail && forgotButton(),
    ),
    await providersPanel(signal),
  ];
}
