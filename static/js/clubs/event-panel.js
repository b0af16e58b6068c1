/** A round of an event at its table: the time left, and at the end the points and the next round. */

import { byId, create, pageConfig, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { tryFetch } from "../site.js";
import { steadyNow } from "../time.js";

/** @typedef {{rank: number, points: number, rounds: (number | null)[]}} Standing */
/** @typedef {{phase: string, total: number, me: Standing | null, games: (string | null)[]}} EventState */

const { event, round } = byId("event-panel", HTMLElement).dataset;
const { deadline_in_ms: leftMs } = /** @type {{deadline_in_ms: number}} */ (pageConfig());
const endsAt = steadyNow() + leftMs;
const dialog = byId("result-dialog", HTMLDialogElement);

const tick = () => setText("event-clock", formatDuration(Math.max(endsAt - steadyNow(), 0) + 999));

/**
 * Formats points, such as "2½ points".
 * @param {number} points
 */
const formatPoints = (points) =>
  `${String(points).replace(/(^0)?\.5$/, "½")} point${points > 0 && points <= 1 ? "" : "s"}`;

/** Fetches the player's place and points into the result dialog, and offers the next round. */
async function showPoints() {
  const response = event && dialog.open ? await tryFetch(`/api/v1/events/${event}`) : null;
  if (response?.status === 404) return showLeft();
  /** @type {EventState | null} */
  const state = response?.ok ? await response.json().catch(() => null) : null;
  if (!state) return;
  const { phase, total, me, games } = state;
  const points = me?.rounds[Number(round) - 1] ?? null;
  const soFar = phase === "open" ? " so far" : "";
  const place = me && me.rank <= total / 2 ? ` You are #${me.rank} of ${total} in the event.` : "";
  const parts = points === null ? [] : [create("strong", {}, `${formatPoints(points)} for this round${soFar}.`), place];
  byId("event-message", HTMLElement).replaceChildren(...parts);
  const next = phase === "open" ? games.indexOf(null) + 1 : 0;
  const button = document.getElementById("play-next-round");
  if (button) Object.assign(button, { hidden: !next, value: next, textContent: `Play round ${next}` });
}

/** Tells the player that they have left the event's club, and removes the links to it. */
function showLeft() {
  setText("event-message", "You are no longer in this event's club. Your attempt still counts.");
  for (const id of ["play-next-round", "event-standings"]) document.getElementById(id)?.remove();
}

tick();
setInterval(tick, 200);
new MutationObserver(showPoints).observe(dialog, { attributeFilter: ["open"] });
showPoints();
