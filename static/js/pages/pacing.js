/** Waits that keep a crowd of pages from asking the server all at once. */

import { sleep } from "../time.js";

const FIRST_BACK_OFF_MS = 2000;
const LONGEST_BACK_OFF_MS = 60_000;

/** Returns a random time from `ms` to half as much again. @param {number} ms */
export const jittered = (ms) => ms * (1 + Math.random() / 2);

/** Returns how long the server has asked `page` to wait before it fetches itself. @param {Document} page */
export const pauseAskedOf = (page) =>
  Number(page.querySelector("[data-pause-ms]")?.getAttribute("data-pause-ms") ?? 0);

/** Waits until the page is in sight: fetching it can mark its notices as read. */
export async function untilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/**
 * Fetches HTML, trying again while this page is in sight until the server answers. Returns null if it has gone.
 * @param {string} url
 */
export async function fetchPage(url = location.href) {
  for (let failures = 1; ; failures++) {
    await untilVisible();
    const response = await fetch(url, { cache: "no-store" }).catch(() => null);
    const text = response?.ok ? await response.text().catch(() => null) : null;
    if (text !== null) return new DOMParser().parseFromString(text, "text/html");
    if (response && !response.ok && response.status < 500 && response.status !== 429) return null;
    await sleep(jittered(Math.min(FIRST_BACK_OFF_MS * 2 ** (failures - 1), LONGEST_BACK_OFF_MS)));
  }
}
