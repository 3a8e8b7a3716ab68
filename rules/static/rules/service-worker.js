// Answers for the site when there is no signal: with a kept page, a game's offline book, or "No signal".
// It never stores what the reader was sent. It fetches its own copies of pages without cookies, so they
// hold nothing private and no flash message, and stores only what the server marks as keepable.

const CACHE = "rulebooks";
const REVISION = "X-Offline-Revision";
const NO_SIGNAL = "/offline.html";
const GAME_PAGES = ["", "glossary/", "reference/", "rules/"];
const ASSET = /(?:href|src)="(\/static\/[^"#]+)/g;
const DAY = 24 * 3600 * 1000;
const PATIENCE = 4000; // how long a weak signal may keep the reader from a kept copy

const bookOf = (game) => `${game}offline/`;
const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

// Storing

async function isFresh(path, revision, days) {
  const copy = await kept(path);
  return copy?.headers.get(REVISION) === revision && Date.now() - Date.parse(copy.headers.get("Date")) < days * DAY;
}

async function keepable(path, credentials) {
  const page = await fetch(path, { credentials });
  if (!page.ok || !page.headers.has(REVISION)) throw new Error(`${path} can't be kept`);
  return page;
}

async function keepPages(paths) {
  const pages = await Promise.all(paths.map((path) => keepable(path, "omit")));
  const texts = await Promise.all(pages.map((page) => page.clone().text()));
  const cache = await caches.open(CACHE);
  // Without its version, so that an upgrade replaces a file. Pages go last: they mark the work as done.
  for (const url of new Set([...texts.join().matchAll(ASSET)].map(([, url]) => url))) {
    const asset = await fetch(url, { credentials: "omit" });
    if (asset.ok) await cache.put(url.split("?")[0], asset);
  }
  for (const [place, path] of paths.entries()) await cache.put(path, pages[place]);
}

// The book holds nothing private, and needs the cookie that names the reader's card language.
async function keepBook(game) {
  await (await caches.open(CACHE)).put(bookOf(game), await keepable(bookOf(game), "same-origin"));
}

const JOBS = {
  // Any page keeps "No signal", and a game's reference keeps its pages. A book is only brought up to date.
  async refresh({ game, revision, edition }) {
    if (!(await isFresh(NO_SIGNAL, "any", 1))) await keepPages(["/", NO_SIGNAL]);
    if (!game) return;
    if (!(await isFresh(`${game}rules/`, revision, 1))) await keepPages(GAME_PAGES.map((page) => game + page));
    if (edition && (await kept(bookOf(game))) && !(await isFresh(bookOf(game), edition, 7))) await keepBook(game);
  },
  async keep(asked) {
    await JOBS.refresh(asked);
    await keepBook(asked.game);
  },
  async remove({ game }) {
    await (await caches.open(CACHE)).delete(bookOf(game), { ignoreVary: true });
  },
};

// Answering

// The place in a game's book that stands in for one of its pages. The book would answer "Nothing matches"
// for a card that it lacks, such as a Unique, or for a condition such as cost<3, so those have none.
async function placeInBook(book, section, name, asked) {
  const words = asked.get("q") ?? "";
  if (section === "search") return `q=${encodeURIComponent(words)}`;
  if (section === "turn") return "book-turn";
  if (section !== "cards") return null;
  if (name) return (await book.text()).includes(`"code": "${name}"`) ? `cards=${name}` : null;
  return /[:<>=]/.test(words) ? null : `cards=${encodeURIComponent(words)}`;
}

async function onlyGameKept() {
  const keys = await (await caches.open(CACHE)).keys();
  const games = keys.map(({ url }) => new URL(url).pathname.match(/^\/([\w-]+)\/offline\/$/)?.[1]).filter(Boolean);
  return games.length === 1 ? games[0] : null;
}

async function standIn({ pathname, searchParams }) {
  const copy = await kept(pathname);
  if (copy) return copy;
  let [, slug, section, name, deeper] = pathname.split("/");
  if (slug === "search") [slug, section] = [searchParams.get("game") || (await onlyGameKept()), "search"];
  const path = section === "rules" ? `/${slug}/rules/` : bookOf(`/${slug}/`);
  const whole = !deeper && (await kept(path));
  const place = whole && (section === "rules" ? name : await placeInBook(whole, section, name, searchParams));
  return place ? Response.redirect(`${path}#${place}`) : null;
}

// A server that is down behind a proxy is no better than no signal.
const isDown = (answer) => !answer || [502, 504].includes(answer.status);

async function networkFirst(request, url) {
  const fresh = fetch(request).catch(() => null);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const soon = await Promise.race([fresh, slow]);
  if (!isDown(soon)) return soon;
  return (await standIn(url)) ?? (await fresh) ??
    (request.mode === "navigate" ? await kept(NO_SIGNAL) : null) ?? Response.error();
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// One at a time, so that a refresh under way can't put back what was just removed.
let work = Promise.resolve();
addEventListener("message", (event) => {
  const job = JOBS[event.data.job ?? "refresh"];
  work = work.then(() => job(event.data)).then(() => true, () => false).then((done) => event.ports[0]?.postMessage(done));
  event.waitUntil(work);
});

// A form that is sent is left to the browser, whose Reload sends it again.
addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const isOurs = request.mode === "navigate" || url.pathname.startsWith("/static/");
  if (isOurs && request.method === "GET" && url.origin === location.origin) event.respondWith(networkFirst(request, url));
});
