/** Whom the table is waiting for: nudging them, and giving them more time. */

import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { duration, secondsUntil } from "../lib/time.js";
import { count, dotted } from "../lib/words.js";
import { namesOf, ownName, sideOf } from "../table/names.js";
import { attempt, change, pathOf, section } from "./live.js";
import { isPresent } from "./roles.js";

const NUDGE_AFTER_SECONDS = 3600;

/** @param {number} seconds */
function roughly(seconds) {
  if (seconds >= 172_800) return count(Math.floor(seconds / 86_400), "day");
  if (seconds >= 3600) return count(Math.floor(seconds / 3600), "hour");
  return seconds >= 60 ? count(Math.floor(seconds / 60), "minute") : "under a minute";
}

/** @param {string} time */
const secondsSince = (time) => (api.clock.now().getTime() - Date.parse(time)) / 1000;

/** The other people who are to move, with all that is said of each. @param {Match} match */
function waits(match) {
  const { you, status } = match;
  if (!you || status !== "active") return [];
  const mayAct = isPresent(match.seats[you.seat]);
  const partners = sideOf(match, you.seat);
  return match.seats
    .filter((seat) => seat.seat !== you.seat && isPresent(seat))
    .flatMap((seat) => {
      const { waiting_since: since, deadline, time_given: given, vacation_until: resting } = seat;
      if (!since) return [];
      const waited = secondsSince(since);
      return {
        seat: seat.seat,
        name: ownName(seat),
        notes: dotted(
          `for ${roughly(waited)}`,
          resting ? "on vacation" : deadline && `${roughly(secondsUntil(deadline))} left`,
          given && "has had more time",
        ),
        mayNudge: mayAct && waited >= NUDGE_AFTER_SECONDS && !resting && !seat.player?.automated,
        mayGive:
          mayAct && !match.tournament && !!deadline && !given && !partners.includes(seat.seat),
      };
    });
}

/** @param {Match} match @param {ReturnType<typeof waits>[number]} wait */
function row(match, { seat, name, notes, mayGive }) {
  const path = pathOf(match);
  async function give() {
    await change(match, api.post(`${path}/seats/${seat}/time`));
  }
  const extra = `Give ${duration(match.turn_seconds ?? 0)} more`;
  return h(
    "li",
    {},
    h("span", "grow", h("bdi", {}, name), h("small", {}, notes)),
    mayGive &&
      h(
        "span",
        "actions",
        set(button(extra, give, "small"), { "aria-label": `${extra} to ${name}` }),
      ),
  );
}

export function createWaits() {
  /** What a nudge from this sheet did. Another nudge would only be refused. */
  let nudged = "";
  const slowest = (/** @type {Match} */ match) => waits(match).filter(({ mayNudge }) => mayNudge);
  const part = section(
    (match) => [waits(match), nudged],
    (match) => {
      const all = waits(match);
      if (!all.length) return null;
      return [
        h("h3", {}, "Waiting for"),
        h(
          "ul",
          "list wraps",
          all.map((wait) => row(match, wait)),
        ),
        nudging(match),
      ];
    },
  );

  /** @param {Match} match */
  function nudging(match) {
    const path = pathOf(match);
    async function nudge() {
      const { seats } = await attempt(match, api.post(`${path}/nudge`));
      nudged = `You nudged ${namesOf(match, seats)}.`;
      part.draw(match);
    }
    if (nudged) return h("p", { role: "status" }, nudged);
    return [
      slowest(match).length > 0 && button("Nudge", nudge),
      h(
        "small",
        {},
        "A nudge reminds whoever has kept the table waiting for an hour, and says that you asked. Each gets one a day at most.",
      ),
    ];
  }
  return part;
}
