/** A round of an event at its table: the time left, and at the end the points and the next round. */

import { byId, create, pageConfig, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { gettext, ngettext } from "../i18n.js";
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
 * Says what a round has scored, such as "2½ points for this round."
 * @type {(scored: number, mayRise: boolean) => string}
 */
function pointsFor(scored, mayRise) {
  const [count, values] = [Math.ceil(scored), { points: String(scored).replace(/(^0)?\.5$/, "½") }];
  // Translators: {points} may have a half, as in 1½. The form is that of the next whole number.
  if (!mayRise) return ngettext("{points} point for this round.", "{points} points for this round.", count, values);
  return ngettext("{points} point for this round so far.", "{points} points for this round so far.", count, values);
}

/** Fetches the player's place and points into the result dialog, and offers the next round. */
async function showPoints() {
  const response = event && dialog.open ? await tryFetch(`/api/v1/events/${event}`) : null;
  if (response?.status === 404) return showLeft();
  /** @type {EventState | null} */
  const state = response?.ok ? await response.json().catch(() => null) : null;
  if (!state) return;
  const { phase, total, me, games } = state;
  const points = me?.rounds[Number(round) - 1] ?? null;
  const isHigh = me && me.rank <= total / 2;
  const place = isHigh ? gettext("You are #{rank} of {total} in the event.", { rank: me.rank, total }) : "";
  const scored = points === null ? "" : pointsFor(points, phase === "open");
  const parts = scored ? [create("strong", {}, scored), place && ` ${place}`] : [];
  byId("event-message", HTMLElement).replaceChildren(...parts);
  const next = phase === "open" ? games.indexOf(null) + 1 : 0;
  const button = document.getElementById("play-next-round");
  const textContent = gettext("Play round {number}", { number: next });
  if (button) Object.assign(button, { hidden: !next, value: next, textContent });
}

/** Tells the player that they have left the event's club, and removes the links to it. */
function showLeft() {
  setText("event-message", gettext("You are no longer in this event's club. Your attempt still counts."));
  for (const id of ["play-next-round", "event-standings"]) document.getElementById(id)?.remove();
}

tick();
setInterval(tick, 200);
new MutationObserver(showPoints).observe(dialog, { attributeFilter: ["open"] });
showPoints();
