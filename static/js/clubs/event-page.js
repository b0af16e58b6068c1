/** An event's page: its countdown, and standings that keep up by themselves. */

import { byId, setTexts } from "../dom.js";
import { formatDuration } from "../format.js";
import { ngettext } from "../i18n.js";
import { Refresher } from "../pages/live-regions.js";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
// Every open page reaches the start at once, and those who then play must come first.
const SPREAD_MS = 1500;
const TIMEOUT_MS = 5000;

const { now, everyMs } = byId("event", HTMLElement).dataset;
// A player's own clock may be wrong.
const aheadMs = Date.now() - Date.parse(String(now));
const refresher = new Refresher(0, Number(everyMs));
refresher.spreadMs = SPREAD_MS;
// It was cancelled, or they are no longer in its club. The site's own page says so.
refresher.onGone = () => location.reload();
/** The moment whose passing has been acted on. */
let passed = "";

/**
 * Formats the time left: as a clock, or in days and hours.
 * @param {number} ms
 */
function formatTimeLeft(ms) {
  if (ms < DAY_MS) return formatDuration(ms + 999);
  const hours = Math.floor((ms % DAY_MS) / HOUR_MS);
  return ngettext("{count} day {hours} h", "{count} days {hours} h", Math.floor(ms / DAY_MS), { hours });
}

/** Updates the countdown. When it ends, switches the buttons that start a round, and refreshes the page. */
function tick() {
  byId("event-link", HTMLElement).hidden = refresher.unansweredMs < TIMEOUT_MS;
  const clock = document.querySelector("[data-until]");
  if (!clock) return;
  const until = String(clock.getAttribute("data-until"));
  const left = Math.max(Date.parse(until) + aheadMs - Date.now(), 0);
  setTexts("[data-until]", formatTimeLeft(left));
  if (left) return;
  // Without waiting for the page, so that everyone can start at the same moment.
  const hasClosed = !clock.hasAttribute("data-opens");
  for (const button of document.querySelectorAll("[data-starts]")) button.toggleAttribute("disabled", hasClosed);
  if (passed !== until) refresher.ask();
  passed = until;
}

tick();
setInterval(tick, 200);
