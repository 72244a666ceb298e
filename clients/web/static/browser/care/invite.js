/** Choosing whom to invite: a friend, or anyone by name. */

import { listAll } from "../lib/api.js";
import { field, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { onlineFirst, personRow, redrawRows, rowButton } from "../social/rows.js";

/**
 * @param {(player: string) => Promise<unknown>} invite Takes an id or a username.
 * @param {AbortSignal} [signal]
 */
export function createPicker(invite, signal) {
  /** @type {Api["Friend"][]} */
  let friends = [];
  /** @type {(string | undefined)[]} */
  let taken = [];
  const [list, username] = [
    h("div", "slot"),
    h("input", { required: true, autocapitalize: "none" }),
  ];

  async function inviteByName() {
    await invite(username.value);
    username.value = "";
  }

  function drawFriends() {
    const free = friends.filter(({ player }) => !taken.includes(player.id));
    const row = (/** @type {Api["Friend"]} */ { player, online }) =>
      personRow(
        player,
        [online && "online"],
        rowButton("Invite", player, () => invite(player.id)),
      );
    redrawRows(list, free, () => free.length > 0 && h("ul", "list wraps", free.map(row)));
  }

  let asked = false;
  /** @param {Seat[]} seats Whoever has one of these, or is invited to it, is left out. */
  function draw(seats) {
    taken = seats.flatMap(({ player, substitute }) => [player?.id, substitute?.id]);
    drawFriends();
    if (asked) return;
    asked = true;
    listAll("/me/friends", signal, { state: "friend", limit: 100 })
      .then((all) => {
        friends = onlineFirst(all);
        drawFriends();
      })
      .catch(console.warn); // Inviting by name still works.
  }
  return { element: [list, form(field("Username", username), "Invite", inviteByName)], draw };
}
