/** How to play. */

import { smallCards } from "../cards/face.js";
import { page } from "../lib/controls.js";
import { h } from "../lib/dom.js";

const STEPS = [
  [
    "Pass.",
    "Give three cards away: to the left, then the right, then across. Every fourth hand, you keep them.",
  ],
  [
    "Play.",
    "The 2 of clubs opens. Everyone adds a card of the suit that was led, or any card if they have none. The highest of that suit takes the trick, and leads next.",
  ],
  [
    "Hold back.",
    "No points may fall on the first trick, and nobody leads a heart until one has been played.",
  ],
  ["Or shoot the moon.", "Take all the hearts and the queen, and everyone else gets 26 instead."],
];

const TIPS = [
  [
    "Keep your low spades.",
    "They are your shelter while others hunt the queen. With few of them, pass the queen, king and ace.",
  ],
  [
    "Empty a suit.",
    "Once you have no clubs or no diamonds, each lead of that suit lets you shed a dangerous card.",
  ],
  [
    "Spend high cards early.",
    "The first round of a suit is usually clean. By the third, someone is throwing hearts on it.",
  ],
  ["Duck as high as you can.", "Under a jack, play the 10 and save the 2 for when you need it."],
  [
    "Watch for a moon.",
    "If one player has every point so far, take a heart yourself. A few points are cheaper than 26.",
  ],
];

/** @param {string[]} item */
const point = ([lead, rest]) => h("li", {}, h("b", {}, lead), " ", rest);

/** @param {"h2" | "h3"} heading */
export const howToPlay = (heading) => [
  h(heading, {}, "The aim"),
  h("p", {}, "Take as few points as you can. When someone reaches 100, the lowest total wins."),
  h(
    "ul",
    "list",
    h("li", {}, h("span", "grow", "Each heart costs 1 point"), smallCards(["2H", "9H", "AH"])),
    h("li", {}, h("span", "grow", "The Black Lady costs 13"), smallCards(["QS"])),
  ),
  h(heading, {}, "A hand"),
  h("ol", "prose", STEPS.map(point)),
  h("p", "muted", "That is the standard game for four. A table's menu lists its own rules."),
  h(heading, {}, "Tips"),
  h("ul", "prose", TIPS.map(point)),
  h(heading, {}, "A slow match"),
  h(
    "p",
    {},
    "Several hands can be dealt at once, as a set. Choose a card and confirm it, and the next waiting hand follows. So far recalls a hand, and Plan plays the obvious cards for you.",
  ),
  h(heading, {}, "By keyboard"),
  h(
    "p",
    {},
    "The left and right arrows move along your cards, and Enter or Space chooses one. The down arrow goes to the Pass or Play button. Tab reaches everything else, and Escape closes a panel.",
  ),
];

/** @type {DrawScreen} */
export const helpScreen = async () => page("How to play", h("div", "panel stack", howToPlay("h2")));
