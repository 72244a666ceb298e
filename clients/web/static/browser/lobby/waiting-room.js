/** A table that has not started: who is here, and how to bring the rest. */

import { loadProfile } from "../account/name.js";
import { pushSwitch } from "../account/push.js";
import { api } from "../lib/api.js";
import { fetched } from "../lib/connection.js";
import { button, field, form, page, panel, select } from "../lib/controls.js";
import { h, redraw, set } from "../lib/dom.js";
import { shareLink } from "../lib/share.js";
import { askFirst, openSheet } from "../lib/sheet.js";
import { countdown, secondsUntil } from "../lib/time.js";
import { toast } from "../lib/toast.js";
import { count } from "../lib/words.js";
import { levelChoices, loadCatalog } from "../start/catalog.js";
import { rulesButton, tableSummary } from "../start/rule-summary.js";
import { takeSeat } from "../start/seating.js";
import { ownName } from "../table/names.js";
import { avatar } from "../table/seats.js";

/** @type {[NonNullable<Api["LeaveRequest"]["reason"]> | "", string][]} */
const DECLINE_REASONS = [
  ["", "No reason"],
  ["busy", "I am busy"],
  ["later", "I would rather play later"],
  ["too_fast", "The pace is too fast"],
  ["too_slow", "The pace is too slow"],
  ["rules", "I would like other rules"],
];

/** @param {Match | MatchSummary} match @param {(seat: Seat) => Child} [action] */
export const seatList = (match, action = () => null) =>
  h(
    "ul",
    "list",
    match.seats.map((seat) => {
      const notes = [
        seat.seat === match.you?.seat && "you",
        seat.seat === match.host_seat && "host",
        seat.kind === "invited" && "invited",
        seat.player?.automated && "program",
        seat.bot && `${seat.bot} bot`,
      ];
      // An invite code's preview does not name whoever is invited.
      const isUnnamed = seat.kind === "invited" && !seat.player;
      return h(
        "li",
        {},
        avatar(isUnnamed ? { ...seat, kind: "open" } : seat),
        h(
          "span",
          "grow",
          h("bdi", {}, isUnnamed ? "Kept seat" : ownName(seat)),
          h("small", {}, notes.filter(Boolean).join(", ")),
        ),
        action(seat),
      );
    }),
  );

/** @param {string} code */
function invitation(code) {
  const url = `${location.origin}/join/${code}`;
  const link = h("input", { readonly: true, value: url });
  link.addEventListener("focus", () => link.select());
  return panel(
    "Invite friends",
    field("Anyone with this link can join", link),
    button("Share the link", () => shareLink(url), "primary"),
  );
}

/** @param {import("../table/session.js").Session} session @param {Child} chatButton */
export async function createWaitingRoom({ path, signal }, chatButton) {
  const [catalog, me, { createRoomCare }] = await Promise.all([
    loadCatalog(signal),
    loadProfile(signal),
    fetched(import("../care/room.js")),
  ]);
  const level = select(levelChoices(catalog), catalog.defaultLevel);
  const [summary, invite, seats, actions] = [
    h("p", "muted"),
    h("div", "slot"),
    h("div"),
    h("div", "stack"),
  ];
  const vacancies = h("p", { role: "status" });
  const [rules, wait] = [h("div", "slot"), h("p", "muted slot")];
  /** @type {Pick<Match, "bots_at" | "invite_code">} */
  let last = { bots_at: null, invite_code: null };
  const push = pushSwitch();
  const care = createRoomCare(path, signal);
  const name = h("h2", { class: "slot", dir: "auto" });
  const element = page(
    "Your table",
    name,
    summary,
    invite,
    care.invitations,
    care.series,
    panel("Players", vacancies, wait, seats, actions),
    care.naming,
    rules,
    push,
  );
  element.querySelector("header")?.append(h("div", {}, chatButton));

  const goHome = () => location.assign("#/");
  /** @param {Api["LeaveRequest"]["reason"]} [reason] */
  const leave = (reason) => api.post(`${path}/leave`, { reason }).then(goHome);
  const cancel = () => api.post(`${path}/cancel`).then(goHome);

  function decline() {
    const reason = select(DECLINE_REASONS);
    const send = () => leave(reason.value || undefined);
    openSheet(
      "Decline the invitation",
      form(field("Tell the host why", reason), "Decline it", send),
    );
  }

  /** @param {Seat} seat */
  function freeSeat(seat) {
    const [label, free] = [
      `Remove ${ownName(seat)}`,
      () => api.delete(`${path}/seats/${seat.seat}`, { query: { player: seat.player?.id } }),
    ];
    const effect =
      "They cannot come back unless you invite them, and the link that you have shared is replaced by a new one.";
    const ask = () => askFirst(`${label}?`, effect, "Remove", free);
    return set(button("Remove", ask, "small"), { "aria-label": label });
  }

  function showWait() {
    const left = last.bots_at && countdown(secondsUntil(last.bots_at));
    redraw(wait, left, () => left && `Bots take the empty seats in ${left}.`);
  }
  const ticking = setInterval(showWait, 1000);
  signal.addEventListener("abort", () => clearInterval(ticking));

  /** @param {Match} match */
  function draw(match) {
    const { you } = match;
    const seated = !!you;
    const invited = match.seats.some(
      ({ kind, player }) => kind === "invited" && player?.id === me?.id,
    );
    const hosting = seated && you?.seat === match.host_seat && !match.rated;
    const missing = match.seats.filter(({ kind }) => kind === "open" || kind === "invited").length;
    push.hidden = !seated;
    if (last.invite_code && match.invite_code && last.invite_code !== match.invite_code) {
      toast("The old link no longer works. Share the new one.");
    }
    last = { bots_at: match.bots_at, invite_code: match.invite_code ?? last.invite_code };
    showWait();
    redraw(rules, match.id, () => rulesButton(match));
    care.draw(match, hosting);
    redraw(name, match.name, () => match.name);
    redraw(summary, match.id, () => tableSummary(catalog, match));
    redraw(vacancies, missing, () => `Waiting for ${count(missing, "more player")}.`);
    redraw(invite, match.invite_code, () => match.invite_code && invitation(match.invite_code));
    redraw(seats, [match.seats, hosting], () =>
      seatList(
        match,
        (seat) => hosting && !!seat.player && seat.seat !== you?.seat && freeSeat(seat),
      ),
    );
    redraw(actions, [hosting, seated, invited], () => [
      hosting && [
        field("Level for any bots", level),
        button("Start with bots", () => api.post(`${path}/start`, { level: level.value })),
      ],
      !seated && button("Take a seat", () => takeSeat(`${path}/join`), "primary"),
      h(
        "div",
        "row",
        seated
          ? button("Leave", () => leave(), "danger")
          : invited && button("Decline", decline, "danger"),
        hosting && button("Cancel table", cancel, "danger"),
      ),
    ]);
  }

  return { element, draw };
}
