/** Lets the table open with no network, and shows push notifications. It never caches the API. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "blacklady-table";
const TABS = "blacklady-tabs";

/** The page names every file that it needs. */
async function storeTable() {
  const page = await fetch("/");
  const files = (await page.clone().text()).match(/\/static\/[^"]+\.(js|css)/g) ?? [];
  const cache = await caches.open(CACHE);
  await cache.addAll([...new Set(files)]);
  await cache.put("/", page);
}

/**
 * The network comes first, so a new release shows at once.
 * @param {Request} request
 * @param {string} key
 */
async function freshOrStored(request, key) {
  const cache = await caches.open(CACHE);
  const fresh = await fetch(request).catch(() => Response.error());
  if (!fresh.ok) return (await cache.match(key, { ignoreVary: true })) ?? fresh;
  cache.put(key, fresh.clone()).catch(console.warn);
  return fresh;
}

const tabs = () => worker.clients.matchAll({ type: "window", includeUncontrolled: true });

/** @param {{title: string, body: string, url: string, tag: string}} news */
function notify({ title, body, url, tag }) {
  const icon = "/static/browser/icons/192.png";
  // The address is made relative: the token is kept under the name that this browser uses.
  const data = `/${new URL(url).hash}`;
  // Without `renotify`, a push that replaces another comes in silence.
  const options = { body, tag, icon, data, renotify: true };
  return worker.registration.showNotification(title, options);
}

/** The push service has ended or replaced the subscription, perhaps with no tab open. */
async function renewSubscription() {
  const stored = await caches.match("/push", { cacheName: "blacklady-push" }); // by account/push.js
  if (!stored) return;
  const { token, key } = await stored.json();
  const subscription = await worker.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: key,
  });
  await fetch("/api/v1/me/devices", {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify(subscription.toJSON()),
  });
}

/** @param {Client} tab */
const keyOf = (tab) => `${location.origin}/tabs/${tab.id}`;

/**
 * A client's `url` need not follow navigation within the page, so each tab says where it is.
 * That is stored, since this worker is stopped when idle, and a frozen tab cannot be asked.
 * @param {Client} tab
 * @param {string} address
 */
async function noteAddress(tab, address) {
  const cache = await caches.open(TABS);
  await cache.put(keyOf(tab), new Response(address));
  const noted = await cache.keys();
  const open = (await tabs()).map(keyOf);
  await Promise.all(noted.filter(({ url }) => !open.includes(url)).map((key) => cache.delete(key)));
}

/**
 * Shows the tab that is there already, or else one at the start, where leaving loses nothing.
 * @param {string} address
 */
async function open(address) {
  const [cache, all] = await Promise.all([caches.open(TABS), tabs()]);
  const shown = await Promise.all(all.map(async (tab) => (await cache.match(keyOf(tab)))?.text()));
  const tab = all[shown.indexOf(address)] ?? all[shown.indexOf("/")];
  if (!tab) return worker.clients.openWindow(address);
  tab.postMessage({ show: address });
  return tab.focus();
}

worker.addEventListener("install", (event) => {
  event.waitUntil(storeTable().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const isPage = pathname === "/" || pathname.startsWith("/join/");
  if (event.request.method === "GET" && (isPage || pathname.startsWith("/static/browser/"))) {
    event.respondWith(freshOrStored(event.request, isPage ? "/" : pathname));
  }
});

worker.addEventListener("message", (event) => {
  if (event.source instanceof Client)
    event.waitUntil(noteAddress(event.source, event.data.showing));
});

worker.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(notify(event.data.json()));
});

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription()));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
