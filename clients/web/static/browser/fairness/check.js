/** Deals a finished match again from its secret, on this device, and compares. */

import { deckOf, handSize, sorted } from "../cards/cards.js";
import { api } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { downloadJson, h, spoken } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openSheet } from "../lib/sheet.js";
import { count } from "../lib/words.js";
import { testimony } from "../start/witness.js";
import { fromHex, hmac, sha256, toHex } from "./sha256.js";

/** @typedef {{commitment: string, salt: string, secret: string}} Revealed */

/**
 * Each seat's cards, as the secret fixes them.
 * @param {Rules} rules
 * @param {Revealed} revealed
 * @param {number} hand
 */
function deal(rules, { secret, salt }, hand) {
  const order = deckOf(rules)
    .map((card, i) => ({ card, key: toHex(hmac(fromHex(secret), `${salt}:${hand}:${i}`)) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .slice(0, handSize(rules) * rules.players);
  return Array.from({ length: rules.players }, (_, seat) =>
    order.filter((_, i) => (hand - 1 + i) % rules.players === seat).map(({ card }) => card),
  );
}

/**
 * @param {Match} match
 * @param {Revealed} revealed
 * @param {Api["Record"]} record
 * @returns {[boolean, string][]}
 */
function findings(match, revealed, record) {
  const seen = testimony(match.id);
  const dealsAgree = record.hands.every((hand, index) =>
    deal(match.rules, revealed, index + 1).every(
      (cards, seat) => sorted(cards).join() === sorted(hand.deal[seat]).join(),
    ),
  );
  const promise = seen ? "that this device saw earlier" : "that the server shows now";
  /** @type {[boolean, string][]} */
  const found = [
    [
      toHex(sha256(fromHex(revealed.secret))) === (seen ?? revealed).commitment,
      `The secret fits the commitment ${promise}.`,
    ],
    [
      dealsAgree,
      `The secret gives the same cards as were dealt, in ${count(record.hands.length, "hand")}.`,
    ],
  ];
  if (seen?.entropy && revealed.salt.split("|").includes(seen.entropy)) {
    found.push([true, "This device's own randomness went into every shuffle."]);
  }
  return found;
}

/** @param {Match} match */
export async function openDealCheck(match) {
  const { commitment = "", salt, secret } = match.fairness ?? {};
  const revealed = { commitment, salt: salt ?? "", secret: secret ?? "" };
  const record = await api.get(`/matches/${match.id}/record`);
  const found = findings(match, revealed, record);
  const fair = found.every(([holds]) => holds);
  openSheet(
    "Check of the deals",
    h(
      "p",
      fair ? "verdict" : "verdict fault",
      fair ? "Every deal checks out." : "The deals do not check out.",
    ),
    h(
      "ul",
      "list",
      found.map(([holds, claim]) =>
        h(
          "li",
          {},
          icon(holds ? "check" : "close"),
          h("span", "grow", holds ? spoken("True: ") : h("b", {}, "Not true: "), claim),
        ),
      ),
    ),
    h(
      "p",
      "muted",
      "The server committed to a secret before the first card, and every shuffle follows from it. So no deal could depend on the score. The check ran on this device.",
    ),
    h(
      "dl",
      "facts",
      Object.entries(revealed).map(([name, value]) => [
        h("dt", {}, name),
        h("dd", {}, h("code", {}, value)),
      ]),
    ),
    button("Download the record", () => downloadJson(`match-${match.id}.json`, record)),
  );
}
