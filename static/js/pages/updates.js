/** What reaches a page after it has loaded: a new day, a changed leaderboard, and unread notices. */

import { create, selectAll } from "../dom.js";
import { gettext, LOCALE } from "../i18n.js";
import { Connection } from "../play/connection.js";
import { sleep } from "../time.js";
import { Refresher } from "./live-regions.js";
import { fetchPage } from "./pacing.js";

// Every open page in the world reaches midnight at once.
const MIDNIGHT_SPREAD_MS = 60_000;
const LEADERBOARD_PAUSE_MS = 3000;
// A page that is fetched sooner could still hold the cached rows: see LAG_SECONDS in core/caching.py.
const CACHE_LAG_MS = 1200;

/** Turns a page that shows the day's deal or puzzle at midnight, and says when that is if it has a place to. */
export function runCountdown() {
  const [element] = selectAll("[data-ms-left]");
  if (!element) return;
  const words = element.matches(".countdown") ? element : null;
  // The server says how long is left, since a player's own clock may be wrong.
  const due = Date.now() + Number(element.dataset.msLeft);
  const local = new Date(String(element.dataset.at)).toLocaleTimeString(LOCALE, { timeStyle: "short" });
  words?.replaceChildren(gettext("The next deal is at {time} your time.", { time: local }));

  // One long timer would not count the time for which a tablet sleeps.
  const tick = () => {
    const left = due - Date.now();
    if (left <= 0) return void turnThePage(words);
    setTimeout(tick, left % 1000 || 1000);
  };
  tick();
}

/** @param {HTMLElement | null} words */
async function turnThePage(words) {
  // Translators: A link to the new daily deal.
  const link = create("a", { href: "/daily/", textContent: gettext("Go to it") });
  words?.replaceChildren(gettext("The new deal is ready."), " ", link);
  await sleep(Math.random() * MIDNIGHT_SPREAD_MS);
  // Asked for first, so that a busy server does not replace this page with its refusal.
  if (await fetchPage()) location.reload();
}

/** Fetches the page again when its leaderboard changes, spread out among all its viewers. */
export function followLeaderboard() {
  const [region] = selectAll('[data-live]:not([data-live=""])');
  if (!region) return;
  const refresher = new Refresher(LEADERBOARD_PAUSE_MS);
  const connection = new Connection(`boards/${region.dataset.live}`);
  // A change that is missed while the socket is down shows at the refresher's next sweep.
  connection.received.listen((message) => {
    if (message.type !== "changed") return;
    refresher.spreadMs = message.spread_ms ?? 0;
    setTimeout(() => refresher.ask(), CACHE_LAG_MS);
  });
  connection.open();
}

/** Opens the inbox's socket, and shows each count that it sends, and on the inbox's page the new notices. */
export function followInbox() {
  const badge = document.getElementById("unread");
  if (!badge) return; // a guest's page
  /** @type {Refresher | undefined} */
  let notices;
  const connection = new Connection("inbox");
  connection.received.listen((message) => {
    if (message.type !== "inbox") return;
    const hasGrown = message.unread > Number(badge.firstChild?.textContent);
    if (hasGrown && document.getElementById("notices")) (notices ??= new Refresher(0)).ask();
    badge.firstChild?.replaceWith(String(message.unread));
    badge.hidden = !message.unread;
  });
  connection.open();
}
