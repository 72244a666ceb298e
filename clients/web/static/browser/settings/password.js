/** Changing the password. */

import { input } from "../account/access.js";
import { api, Problem } from "../lib/api.js";
import { button, field, form } from "../lib/controls.js";
import { closeSheet, openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";

/** A new password whose request had no answer, and so may be in force. @type {string | null} */
let unanswered = null;

/**
 * Changes the password with no retry, since a repeat would find the current password wrong.
 * @param {string} current_password @param {string} new_password @returns {Promise<void>}
 */
async function change(current_password, new_password) {
  try {
    await api.put("/me/password", { current_password, new_password }, { patienceMs: 0 });
    unanswered = null;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.mayPass) unanswered ??= new_password;
    const isWrong = error.errors[0]?.code === "wrong_password";
    if (!isWrong || !unanswered || unanswered === current_password) throw error;
    await change(unanswered, new_password);
  }
}

function openChange() {
  const [current, next] = [
    input("current-password", "password"),
    input("new-password", "password"),
  ];
  const fields = [
    field("Current password", current),
    field("New password", next, "At least 8 characters. Your other devices are signed out."),
  ];
  async function save() {
    await change(current.value, next.value);
    closeSheet();
    toast("Your password is changed.");
  }
  openSheet("Change your password", form(fields, "Save password", save));
}

export const passwordButton = () => button("Change password", openChange);
