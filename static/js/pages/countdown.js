/** Turns a page that shows the day's deal or puzzle at midnight, and counts down to that if it has a place to. */

import { formatDuration } from "../format.js";
import { fetchPage, sleep } from "./pacing.js";

// Every open page in the world reaches midnight at once.
const SPREAD_MS = 60_000;

export function runCountdown() {
  const element = document.querySelector("[data-ms-left]");
  if (!(element instanceof HTMLElement)) return;
  const words = element.matches(".countdown") ? element : null;
  // The server says how long is left, since a player's own clock may be wrong.
  const due = Date.now() + Number(element.dataset.msLeft);
  const local = new Date(String(element.dataset.at)).toLocaleTimeString([], { timeStyle: "short" });

  const tick = () => {
    const left = due - Date.now();
    if (left <= 0) return void turnThePage(words);
    words?.replaceChildren(`Next deal in ${formatDuration(left)}, at ${local} your time.`);
    setTimeout(tick, left % 1000 || 1000);
  };
  tick();
}

/** @param {HTMLElement | null} words */
async function turnThePage(words) {
  const link = Object.assign(document.createElement("a"), { href: "/daily/", textContent: "Go to it" });
  words?.replaceChildren("The new deal is ready. ", link);
  await sleep(Math.random() * SPREAD_MS);
  // Asked for first, so that a busy server does not replace this page with its refusal.
  if (await fetchPage()) location.reload();
}
