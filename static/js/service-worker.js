/**
 * The service worker. It caches one page, the table with no game in it, and serves that in place of any page
 * that cannot be fetched. Nothing else is cached but its files, so no cached page can be private or a spoiler.
 * The worker's address holds that page's hash, so a page of a new release, or in another language, replaces it.
 * It also shows pushes.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const { release: RELEASE, language: LANGUAGE } = Object.fromEntries(new URL(location.href).searchParams);
const CACHE = `freecell-${RELEASE}`;
const OFFLINE_PAGE = "/offline/";
const NEW_GAME = "/games/new/";
const PICK_LANGUAGE = "/language/";
const PROBE_AFTER_MS = 3000;
const PROBE_MS = 4000;
const PROXY_HAS_NO_SITE = [502, 504];

worker.addEventListener("install", (event) => event.waitUntil(cacheRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin || /^\/(admin|api)\//.test(pathname)) return;
  if (request.mode !== "navigate") {
    if (pathname.startsWith("/static/")) event.respondWith(cachedOrFetched(request));
  } else if (request.method === "POST") {
    if (pathname === NEW_GAME) event.respondWith(startGame(request));
    if (pathname === PICK_LANGUAGE) event.respondWith(pickLanguage(request));
  } else {
    event.respondWith(pathname === OFFLINE_PAGE ? cachedOrFetched(OFFLINE_PAGE) : openPage(request, pathname));
  }
});
worker.addEventListener("push", (event) => event.waitUntil(showPush(event.data)));
worker.addEventListener("notificationclick", (event) => event.waitUntil(openPageOf(event.notification)));

/**
 * Shows a push, even one that cannot be read: Safari ends a subscription whose push shows nothing.
 * @param {PushMessageData | null} data
 */
async function showPush(data) {
  const { title = location.host, ...options } = (await new Response(data?.text()).json().catch(() => null)) ?? {};
  await worker.registration.showNotification(title, options);
}

/** @param {Notification} notification */
async function openPageOf(notification) {
  notification.close();
  const { href } = new URL(notification.data ?? "/", location.origin);
  const open = (await worker.clients.matchAll({ type: "window" })).find(({ url }) => url === href);
  // A page that is open may still show yesterday.
  await (open ? (await open.focus()).navigate(href) : worker.clients.openWindow(href));
}

/** Caches the offline page and the files that it names. */
async function cacheRelease() {
  const page = await fetch(`${OFFLINE_PAGE}?language=${LANGUAGE}`, { credentials: "omit", cache: "no-store" });
  // During an upgrade, a process of another release may have answered. A later page tries again.
  if (!page.ok || page.headers.get("X-Release") !== RELEASE) throw new Error("That is another release.");
  const files = (await page.clone().text()).match(/\/static\/[^"]+\.(?:js|css|svg)(?=")/g) ?? [];
  const cache = await caches.open(CACHE);
  await cache.addAll([...new Set(files)]);
  await cache.put(OFFLINE_PAGE, page);
  // A table that is open has all its files already, and does not mind.
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith("freecell-") && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {RequestInfo} request */
const cached = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

/** @param {RequestInfo} request */
const cachedOrFetched = async (request) => (await cached(request)) ?? fetch(request);

/**
 * Returns the site's page, or the offline page if the site is down.
 * @type {(request: Request, path: string) => Promise<Response>}
 */
async function openPage(request, path) {
  const answer = fetch(request).catch(() => undefined);
  const page = await unlessSilent(answer);
  const isTable = /^\/games\/[\w-]+\/$/.test(path);
  const isDown = !page || PROXY_HAS_NO_SITE.includes(page.status) || (isTable && page.status === 503);
  return (isDown && (await cached(OFFLINE_PAGE))) || (await answer) || Response.error();
}

/**
 * Posts the form for a new game, or redirects to the offline page to deal it if the site is down.
 * @param {Request} request
 */
async function startGame(request) {
  const form = request.clone();
  const answer = await unlessSilent(fetch(request).catch(() => undefined));
  if (answer && !PROXY_HAS_NO_SITE.includes(answer.status)) return answer;
  const asked = new URLSearchParams(await form.text());
  asked.delete("csrfmiddlewaretoken");
  const isCasual = [...asked.keys()].every((name) => ["deal", "difficulty", "variant", "in_order"].includes(name));
  return Response.redirect(isCasual ? `${OFFLINE_PAGE}?new&${asked}` : OFFLINE_PAGE, 303);
}

/**
 * Posts the language picker's form, or goes back to its page if the site is down.
 * @param {Request} request
 */
async function pickLanguage(request) {
  const answer = await unlessSilent(fetch(request).catch(() => undefined));
  if (answer && !PROXY_HAS_NO_SITE.includes(answer.status)) return answer;
  return Response.redirect(request.referrer.startsWith(`${location.origin}/`) ? request.referrer : OFFLINE_PAGE, 303);
}

/**
 * Waits for `answer`, but returns undefined once a probe of the site gets none either.
 * A weak signal gives silence, not an error. So does a busy site, but that still serves its files
 * at once, and is waited for.
 * @param {Promise<Response | undefined>} answer
 */
async function unlessSilent(answer) {
  const nothingYet = Symbol();
  for (;;) {
    /** @type {Promise<symbol>} */
    const pause = new Promise((resolve) => setTimeout(resolve, PROBE_AFTER_MS, nothingYet));
    const early = await Promise.race([answer, pause]);
    if (typeof early !== "symbol") return early;
    const probe = fetch(location.href, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) });
    const late = await Promise.race([answer, probe.then(() => nothingYet).catch(() => undefined)]);
    if (typeof late !== "symbol") return late;
  }
}
