/** Waits that keep a crowd of pages from asking the server all at once. */

const FIRST_BACK_OFF_MS = 2000;
const LONGEST_BACK_OFF_MS = 60_000;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** From `ms` to half as much again. @param {number} ms */
export const jittered = (ms) => ms * (1 + Math.random() / 2);

/** @param {number} failures In a row, from 1. */
export const backOffMs = (failures) =>
  jittered(Math.min(FIRST_BACK_OFF_MS * 2 ** (failures - 1), LONGEST_BACK_OFF_MS));

/** How long the server has asked `page` to wait before it fetches itself. @param {Document} page */
export const pauseAskedOf = (page) =>
  Number(page.querySelector("[data-pause-ms]")?.getAttribute("data-pause-ms") ?? 0);

/** Fetching a page can mark its notices as read, which must wait for a reader. */
export async function untilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/** This page as it is now, asked for while it is in sight until the server gives it. Null if it is there no more. */
export async function fetchThisPage() {
  for (let failures = 1; ; failures++) {
    await untilVisible();
    const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
    const text = response?.ok ? await response.text().catch(() => null) : null;
    if (text !== null) return new DOMParser().parseFromString(text, "text/html");
    if (response && !response.ok && response.status < 500 && response.status !== 429) return null;
    await sleep(backOffMs(failures));
  }
}
