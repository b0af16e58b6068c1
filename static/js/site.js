/**
 * The browser's dealings with the site: HTTP requests, the session's cookies, and the service worker.
 * A request that gets no answer returns null, and never throws.
 */

const TIMEOUT_MS = 30_000;

/** @param {string} name */
export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=(\\w*)`)?.[1] ?? "";

/**
 * Fetches `url`, and returns the response, or null if there was none in time.
 * @type {(url: string, options?: RequestInit, timeoutMs?: number) => Promise<Response | null>}
 */
export const tryFetch = (url, options = {}, timeoutMs = TIMEOUT_MS) =>
  fetch(url, { signal: AbortSignal.timeout(timeoutMs), ...options }).catch(() => null);

/**
 * Returns an API route's JSON, or null for an error or no answer.
 * @param {string} path
 */
export async function apiGet(path, timeoutMs = TIMEOUT_MS) {
  const response = await tryFetch(`/api/v1/${path}`, {}, timeoutMs);
  return response?.ok ? response.json().catch(() => null) : null;
}

/**
 * Sends JSON to an API route, with the CSRF header.
 * @type {(method: string, path: string, body: object, options?: RequestInit) => Promise<Response | null>}
 */
export function apiSend(method, path, body, options) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": cookie("csrftoken") };
  return tryFetch(`/api/v1/${path}`, { method, headers, body: JSON.stringify(body), ...options });
}

/** Returns whether the site answers. Asking also brings the CSRF and `player` cookies up to date. */
export const isReachable = async (timeoutMs = TIMEOUT_MS) => Boolean(await apiGet("me", timeoutMs));

/** Returns the mark of whoever is signed in, or "" for a guest. */
export const currentPlayer = () => cookie("player");

/**
 * Runs `work` under a lock that all tabs share, for anything that can give this browser a new session.
 * Otherwise a game can be stored for a guest whose session is replaced a moment later.
 * @type {<T>(work: () => Promise<T>) => Promise<T>}
 */
export const withSessionLock = async (work) =>
  navigator.locks ? await navigator.locks.request("freecell.session", work) : work();

// Every page loads this. WebKit keeps even a no-store page for Back, when its player may have left.
if (globalThis.document && currentPlayer()) {
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    document.body.replaceChildren();
    location.reload();
  });
}

/** Registers the service worker, once the page has loaded. There is none on plain http. */
export async function installWorker() {
  const { worker } = document.documentElement.dataset;
  if (!worker || !("serviceWorker" in navigator)) return;
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  // Each release has its own address, so the browser need not ask for changes with every page.
  await navigator.serviceWorker.register(worker, { scope: "/", updateViaCache: "all" }).catch(() => null);
}

export const canOpenOffline = () => Boolean(navigator.serviceWorker?.controller);
