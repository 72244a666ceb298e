/** Line icons on a grid of 24. */

import { svg } from "./dom.js";

const PATHS = {
  arrow: "M12 20V4M5 11l7-7 7 7",
  back: "M15 5l-7 7 7 7",
  bell: "M4 17c2-2 2-4 2-7a6 6 0 0 1 12 0c0 3 0 5 2 7ZM10 21h4",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3ZM12 8V4M9 12.5v2M15 12.5v2",
  cards:
    "M9 7h9a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V8a1 1 0 0 1 1-1ZM4.5 17V5a1.5 1.5 0 0 1 1.5-1.5h9",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3Z",
  check: "M5 13l5 5 9-11",
  close: "M6 6l12 12M18 6 6 18",
  crown: "M5 18 3 7l5.5 4L12 5l3.5 6L21 7l-2 11Z",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18Z",
  heart: "M12 20C9 17 3 13.5 3 8.8 3 4 9.5 2.6 12 7.4 14.5 2.6 21 4 21 8.8 21 13.5 15 17 12 20Z",
  heartBroken:
    "M10.5 20C7.5 17 2 13.5 2 8.8 2 4 8 2.6 10.5 7L8.5 11l3 3ZM14.5 20 15.5 13.5l-3-3L14 7c2-4.4 8-3 8 1.8 0 4.7-4.5 8.2-7.5 11.2Z",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM9.5 9.5c0-3 5-3 5 0 0 2-2.5 2-2.5 4M12 16.8v.2",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2",
  lock: "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 8 0v4",
  menu: "M4 7h16M4 12h16M4 17h16",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5Z",
  people:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7ZM2 20c0-7.5 14-7.5 14 0M16 4.5c3.5 1 3.5 5 0 6M19 15q3 1.5 3 5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM4 21c0-8 16-8 16 0",
  phone: "M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2ZM11 17.5h2",
  plan: "M4 6l7 6-7 6ZM13 6l7 6-7 6Z",
  scores: "M5 20V11M12 20V4M19 20v-6",
  sliders: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4v6M9 14v6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
