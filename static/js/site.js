/** Asking the site over HTTP, where no answer is as ordinary as any other. */

const PATIENCE_MS = 30_000;

/** @param {string} name */
export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=(\\w*)`)?.[1] ?? "";

/**
 * The response, or null if there was none in time.
 * @type {(url: string, options?: RequestInit, patienceMs?: number) => Promise<Response | null>}
 */
export const ask = (url, options = {}, patienceMs = PATIENCE_MS) =>
  fetch(url, { signal: AbortSignal.timeout(patienceMs), ...options }).catch(() => null);

/**
 * What an API route answers, or null for an error or silence.
 * @param {string} path
 */
export async function read(path, patienceMs = PATIENCE_MS) {
  const response = await ask(`/api/v1/${path}`, {}, patienceMs);
  return response?.ok ? response.json().catch(() => null) : null;
}

/** @type {(method: string, path: string, body: object, options?: RequestInit) => Promise<Response | null>} */
export function write(method, path, body, options) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": cookie("csrftoken") };
  return ask(`/api/v1/${path}`, { method, headers, body: JSON.stringify(body), ...options });
}

/** Asking also brings the CSRF and `player` cookies up to date. */
export const isReachable = async (patienceMs = PATIENCE_MS) => Boolean(await read("me", patienceMs));

/** The mark of whoever is signed in, or "" for a guest. */
export const currentPlayer = () => cookie("player");

// Every page loads this. WebKit keeps even a no-store page for Back, when its player may have left.
if (globalThis.document && currentPlayer()) {
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    document.body.replaceChildren();
    location.reload();
  });
}
