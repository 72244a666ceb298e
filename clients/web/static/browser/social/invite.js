/** In the waiting room: the host keeps an open seat for a friend, or for anyone by name. */

import { api, listAll } from "../lib/api.js";
import { field, form, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { onlineFirst, personRow, redrawRows, rowButton } from "./rows.js";
import { createOpenSeatNews } from "./seat-news.js";

/** @param {MatchPath} path The match's. @param {AbortSignal} signal */
export function createInvitations(path, signal) {
  /** @type {Api["Friend"][]} */
  let friends = [];
  /** @type {Seat[]} */
  let seats = [];
  const [list, username] = [
    h("div", "slot"),
    h("input", { required: true, autocapitalize: "none" }),
  ];

  /** @param {string} player */
  const invite = (player) => {
    const seat = seats.find(({ kind }) => kind === "open")?.seat;
    return api.put(`${path}/seats/${seat}`, { kind: "invited", player });
  };
  async function inviteByName() {
    await invite(username.value);
    username.value = "";
  }
  const news = createOpenSeatNews(signal);
  const element = panel(
    "Keep a seat for",
    news.element,
    list,
    form(field("Username", username), "Invite", inviteByName),
  );

  function drawFriends() {
    const free = friends.filter(
      ({ player }) => !seats.some((seat) => seat.player?.id === player.id),
    );
    const row = (/** @type {Api["Friend"]} */ { player, online }) =>
      personRow(
        player,
        [online && "online"],
        rowButton("Invite", player, () => invite(player.id)),
      );
    redrawRows(list, free, () => free.length > 0 && h("ul", "list wraps", free.map(row)));
  }

  let asked = false;
  /** @param {Match} match @param {boolean} hosting */
  function draw(match, hosting) {
    seats = match.seats;
    element.hidden = !hosting || !seats.some(({ kind }) => kind === "open");
    if (hosting) news.draw(match);
    drawFriends();
    if (element.hidden || asked) return;
    asked = true;
    listAll("/me/friends", signal, { state: "friend", limit: 100 })
      .then((all) => {
        friends = onlineFirst(all);
        drawFriends();
      })
      .catch(console.warn); // Inviting by name still works.
  }
  return { element, draw };
}
