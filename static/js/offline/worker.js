// The service worker. The network always comes first; what is kept here is for when it is gone.

const CACHE = "kaboot";
const OFFLINE_PAGE = "/offline/";
// A café's signal often hangs rather than fails.
const PATIENCE_MS = 4000;
const RESTING_MS = 10_000;
let failedAt = 0;

/** Keep a page, with the styles and scripts that it names and that those import. */
async function keep(url, cache, seen) {
  if (seen.has(url)) return;
  seen.add(url);
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok || response.redirected) return;
  const text = /\.png$/.test(url) ? "" : await response.clone().text();
  const needs = text.matchAll(/(?:(?:src|href)="(?=\/static\/)|(?:from |import\(|url\()"(?=\.))([^"]+)"/g);
  await Promise.all([...needs].map(([, path]) => keep(new URL(path, url).href, cache, seen)));
  await cache.put(url, response);
}

async function keepOnly({ fresh, others }) {
  const cache = await caches.open(CACHE);
  const pages = [OFFLINE_PAGE, fresh].map((path) => new URL(path, location).href);
  const seen = new Set();
  await Promise.all(pages.map((page) => keep(page, cache, seen)));
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    const wanted = pathname.startsWith("/static/") || [OFFLINE_PAGE, fresh, ...others].includes(pathname);
    if (!wanted) await cache.delete(request);
  }
}

async function answer(request) {
  const isPage = request.mode === "navigate";
  const kept = await caches.match(request.url, { ignoreVary: true });
  // A kept page must not wait all over again for each of its files.
  if (kept && !isPage && Date.now() - failedAt < RESTING_MS) return kept;
  const tooSlow = new Promise((resolve) => kept && setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetch(request).catch(() => null), tooSlow]);
  if (response && !(kept && response.status >= 500)) return response;
  failedAt = Date.now();
  return kept ?? ((isPage && (await caches.match(OFFLINE_PAGE, { ignoreVary: true }))) || Response.error());
}

/** A notification's data is the address of the page that made it. */
async function showPage(notification) {
  notification.close();
  const pages = await self.clients.matchAll({ type: "window" });
  const open = pages.find(({ url }) => url === notification.data);
  await (open ? open.focus() : self.clients.openWindow(notification.data));
}

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
// Offline, the copy that is already kept stays.
addEventListener("message", (event) => event.waitUntil(keepOnly(event.data).catch(() => {})));
addEventListener("notificationclick", (event) => event.waitUntil(showPage(event.notification)));
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method === "GET" && (mode === "navigate" || new URL(url).pathname.startsWith("/static/"))) {
    event.respondWith(answer(event.request));
  }
});
