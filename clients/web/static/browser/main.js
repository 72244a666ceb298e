/** Shows the screen that the address names. */

import { followIdentity } from "./account/identity.js";
import { fetched } from "./lib/connection.js";
import { button, linkButton, page } from "./lib/controls.js";
import { byId, fill, h } from "./lib/dom.js";
import { closeSheet } from "./lib/sheet.js";
import { dropToastsOnLeaving, explain } from "./lib/toast.js";
import { helpScreen } from "./start/help.js";
import { homeScreen } from "./start/home.js";
import { matchScreen } from "./table/screen.js";

/**
 * A screen that the first load leaves out.
 * @param {() => Promise<DrawScreen>} load @returns {DrawScreen}
 */
const onDemand = (load) => async (signal, argument) => (await fetched(load()))(signal, argument);

/** @type {Map<string, DrawScreen>} */
const SCREENS = new Map(
  Object.entries({
    account: onDemand(async () => (await import("./settings/screen.js")).accountScreen),
    apps: onDemand(async () => (await import("./apps/screen.js")).appsScreen),
    authorize: onDemand(async () => (await import("./apps/consent.js")).authorizeScreen),
    daily: onDemand(async () => (await import("./tournaments/playing.js")).dailyScreen),
    device: onDemand(async () => (await import("./apps/consent.js")).deviceScreen),
    friends: onDemand(async () => (await import("./people/friends.js")).friendsScreen),
    help: helpScreen,
    history: onDemand(async () => (await import("./results/history.js")).historyScreen),
    inbox: onDemand(async () => (await import("./inbox/screen.js")).inboxScreen),
    join: onDemand(async () => (await import("./lobby/join.js")).joinScreen),
    leaderboard: onDemand(async () => (await import("./results/leaders.js")).leaderboardScreen),
    lobby: onDemand(async () => (await import("./lobby/screen.js")).lobbyScreen),
    match: matchScreen,
    new: onDemand(async () => (await import("./setup/screen.js")).setupScreen),
    players: onDemand(async () => (await import("./results/profile.js")).profileScreen),
    programs: onDemand(async () => (await import("./people/programs.js")).programsScreen),
    tournaments: onDemand(async () => (await import("./tournaments/screen.js")).tournamentsScreen),
  }),
);

let visit = new AbortController();

/** This tab's address, in the form that a push notification uses. */
const address = () => location.pathname + (location.hash === "#/" ? "" : location.hash);

/** Tells the service worker this tab's address, so that a tap on a push can find it. */
async function tellWorker() {
  (await navigator.serviceWorker?.ready)?.active?.postMessage({ showing: address() });
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  if (location.hash && location.pathname !== "/")
    history.replaceState(null, "", `/${location.hash}`);
  const [, name, argument = ""] = (location.hash || location.pathname).split("/");
  tellWorker();
  closeSheet();
  const screen = fill(byId("screen"));
  try {
    const content = await (SCREENS.get(name) ?? homeScreen)(signal, argument);
    if (!signal.aborted) fill(screen, content);
  } catch (error) {
    if (signal.aborted) return;
    fill(
      screen,
      page(
        "That did not open",
        h("p", {}, explain(error)),
        // A reload, because a browser may remember that a module failed to load.
        button("Try again", () => location.reload(), "primary"),
        linkButton("Go to the start", "#/"),
        location.hash !== "#/account" && linkButton("Your account", "#/account"),
      ),
    );
  }
  screen.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
addEventListener("pageshow", tellWorker); // The worker forgets a page that has been left.
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data.show && data.show !== address()) location.assign(data.show);
});
dropToastsOnLeaving();
followIdentity(show);
show();
// Without a worker, as over plain HTTP, only push and opening while offline are lost.
navigator.serviceWorker?.register("/service-worker.js").catch(console.warn);
