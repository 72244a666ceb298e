/** An app, and what it may do, in plain words. */

import { h } from "../lib/dom.js";

/** @typedef {Pick<Api["Grant"], "name" | "owner" | "scopes">} Access */

/** @type {Record<Access["scopes"][number], string>} */
const SCOPES = {
  read: "See your name, matches, chat and notifications, and the cards in your hand",
  play: "Play as you: move, join and leave matches, rated ones too, chat and report",
  notify: "Be sent your notifications, at its own server or on a device",
  social: "See your friends and who is online, and add or remove friends",
};

/** @param {Access} access */
export const scopeList = ({ scopes }) =>
  h(
    "ul",
    "prose",
    scopes.map((scope) => h("li", {}, SCOPES[scope])),
  );

/** @param {Access} access @returns {Child} */
export const madeBy = ({ owner }) =>
  owner
    ? ["Made by the player ", h("bdi", {}, owner.display_name), ", not by Black Lady."]
    : "It comes with Black Lady.";
