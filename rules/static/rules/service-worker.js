// Keeps the rulebooks that were opened readable with no signal.
// It never stores what the reader was sent. It fetches its own copies without cookies, so they hold
// nothing private and no flash message, and stores a page only if the server marks it as keepable.

const CACHE = "rulebooks";
const REVISION = "X-Offline-Revision";
const NO_SIGNAL = "/offline.html";
const GAME_PAGES = ["rules/", "", "glossary/", "reference/"];
const READING = /^\/([\w-]+\/(rules\/([^/]+\/)?|glossary\/|reference\/|turn\/)?)?$/;
const RULE = /^(\/[\w-]+\/rules\/)([^/]+)\/$/;
const ASSET = /(?:href|src)="(\/static\/[^"#]+)/g;
const DAY = 24 * 3600 * 1000;
const PATIENCE = 4000; // how long a weak signal may keep the reader from a kept copy

const anonymously = (url) => fetch(url, { credentials: "omit" });
const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

async function keep(game, revision) {
  const copy = await kept(`${game}rules/`);
  if (copy?.headers.get(REVISION) === revision && Date.now() - Date.parse(copy.headers.get("Date")) < DAY) return;
  const copies = new Map();
  const assets = new Set();
  for (const path of [NO_SIGNAL, "/", ...GAME_PAGES.map((page) => game + page)]) {
    const page = await anonymously(path);
    if (!page.ok || !page.headers.has(REVISION)) throw new Error(`${path} can't be kept`);
    for (const [, url] of (await page.clone().text()).matchAll(ASSET)) assets.add(url);
    copies.set(path, page);
  }
  const cache = await caches.open(CACHE);
  // Without its version, so that an upgrade replaces a file. Pages go last: they mark the work as done.
  for (const url of assets) {
    const asset = await anonymously(url);
    if (asset.ok) await cache.put(url.split("?")[0], asset);
  }
  for (const [path, page] of copies) await cache.put(path, page);
}

// A rule's own page is answered by its place in the whole rulebook.
async function standIn(path) {
  const [, rulebook, id] = path.match(RULE) ?? [];
  if (!rulebook) return kept(path);
  return (await kept(rulebook)) && Response.redirect(`${rulebook}#${id}`);
}

async function networkFirst(request, path) {
  const fresh = fetch(request).catch(() => null);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  return (await Promise.race([fresh, slow])) ?? (await standIn(path)) ?? (await fresh) ??
    (request.mode === "navigate" ? await kept(NO_SIGNAL) : null) ?? Response.error();
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  const { game, revision } = event.data;
  event.waitUntil(keep(game, revision).then(() => event.source.postMessage({ kept: game }), () => {}));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const isOurs = request.mode === "navigate" ? READING.test(pathname) : pathname.startsWith("/static/");
  if (isOurs && request.method === "GET" && origin === location.origin) event.respondWith(networkFirst(request, pathname));
});
