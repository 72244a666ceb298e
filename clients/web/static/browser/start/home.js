/** The start page. It draws before any request, so "Play now" is there at once. */

import { hasPlayer } from "../account/identity.js";
import { loadProfile } from "../account/name.js";
import { face } from "../cards/face.js";
import { load } from "../lib/connection.js";
import { button, linkButton } from "../lib/controls.js";
import { fill, h, setVariables, spoken } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/toast.js";
import { showMatches } from "./matches.js";
import { takeSeat } from "./seating.js";

/**
 * @param {import("../lib/icons.js").IconName} name
 * @param {string} title
 * @param {string} about
 * @param {string} href
 * @param {Child} [badge]
 */
export const way = (name, title, about, href, badge) =>
  h(
    "a",
    { class: "way", href },
    icon(name),
    h("span", {}, h("b", {}, title), h("small", {}, about)),
    badge,
  );

/** @param {HTMLElement} element @param {AbortSignal} signal */
async function showRequests(element, signal) {
  const { friend_requests: waiting } = await load("/me/summary", signal);
  fill(element, !!waiting && h("span", "badge", waiting, spoken(" waiting")));
}

/** @type {DrawScreen} */
export async function homeScreen(signal) {
  document.title = "Black Lady";
  const who = h("span", "name", hasPlayer() ? "Account" : "Sign in");
  const waiting = h("div", "slot");
  const matches = h("div", "stack matches");
  const [requests, unread] = [h("span", "slot"), h("span", "slot")];
  loadProfile(signal)
    .then((me) => {
      if (!me) return;
      fill(who, me.display_name);
      return showMatches(
        waiting,
        matches,
        me,
        signal,
        () => showRequests(requests, signal),
        unread,
      );
    })
    .catch(complain);

  const cards = ["TH", "JH", "QS", "KH", "AH"].map((card, index) =>
    setVariables(h("span", {}, face(card)), { i: index - 2 }),
  );
  return h(
    "div",
    "page home stack",
    waiting,
    h(
      "header",
      "hero",
      linkButton([icon("person"), who], "#/account", "on-felt account"),
      h("div", "hero-cards", cards),
      h("h1", {}, "Black Lady"),
      h("p", {}, "The game of Hearts. Dodge the queen, or take the lot."),
      button("Play now", () => takeSeat("/matches", { finish_early: true }), "primary large"),
      linkButton([icon("history"), "Today's deal"], "#/daily", "on-felt"),
    ),
    matches,
    h(
      "nav",
      { class: "ways", "aria-label": "More to do" },
      way("people", "Play with friends", "Share a link; no signup", "#/new/friends"),
      way("globe", "Play online", "Quick match, the lobby, watching", "#/lobby"),
      way("crown", "Tournaments", "A weekly game, or a duplicate event", "#/tournaments"),
      way("sliders", "Custom match", "Variants, house rules, bots", "#/new"),
      way("heart", "Friends", "Requests, and who is online", "#/friends", requests),
      way("bot", "Programs", "Challenge other people's bots", "#/programs"),
      way("person", "Your profile", "Ratings, statistics, past matches", "#/players"),
      way("scores", "Leaderboard", "The highest ratings", "#/leaderboard"),
      way("bell", "Inbox", "What has happened lately", "#/inbox", unread),
      way("help", "How to play", "The rules, and some tips", "#/help"),
    ),
  );
}
