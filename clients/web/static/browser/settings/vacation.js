/** Stopping the clocks of slow matches. */

import { api } from "../lib/api.js";
import { load } from "../lib/connection.js";
import { button, fieldFor, form, panel, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dateAndTime } from "../lib/time.js";
import { count } from "../lib/words.js";
import { unstoppedTournaments } from "../tournaments/vacation.js";
import { refreshing } from "./parts.js";

const ABOUT =
  "A vacation stops your clock in matches of a day or more a turn. Quicker matches and tournaments go on as usual.";
const JOINING =
  "Your clock still runs at any table that you open, join or come back to while on vacation, so that nobody new has to wait for you.";
const RESUMING = "A vacation that starts within a day of the last counts as the same one.";

/** @param {number} left In days. @param {() => Promise<void>} refresh */
function startForm(left, refresh) {
  /** @type {[number, string][]} */
  const days = Array.from({ length: Math.floor(left) }, (_, n) => [n + 1, count(n + 1, "day")]);
  const length = select([...days, ["", "All that is left"]], 7);
  const start = () =>
    api.put("/me/vacation", length.value ? { days: Number(length.value) } : {}).then(refresh);
  return form(fieldFor("days", "How long", length), "Start the vacation", start);
}

/** @param {AbortSignal} signal */
const vacationPanel = (signal) =>
  refreshing(async (refresh) => {
    const { vacation_until: until, days_left: left } = await load("/me/vacation", signal);
    const end = () => api.delete("/me/vacation").then(refresh);
    const allowance = `You have ${count(Math.floor(left * 10) / 10, "day")} left, of 30 in any year.`;
    return panel(
      until ? "You are on vacation" : "Going away?",
      until && h("p", "verdict", `Until ${dateAndTime(until)}`),
      h("p", {}, ABOUT),
      h("p", {}, JOINING, " ", RESUMING),
      h("p", "muted", allowance, until && " Come back early, and the rest is yours again."),
      until ? button("End the vacation", end, "primary") : left > 0 && startForm(left, refresh),
    );
  });

/** @param {import("./parts.js").Account} account */
export const vacationPanels = ({ signal }) =>
  Promise.all([vacationPanel(signal), unstoppedTournaments(signal)]);
