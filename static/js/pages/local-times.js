/** Rewrites the `<time>` elements that are marked `data-local` in the reader's own time zone. */

import { gettext, LOCALE } from "../i18n.js";

/** @type {Intl.DateTimeFormatOptions} */
const HOUR = { hour: "numeric", minute: "2-digit" };

/**
 * Returns whether the reader's clock shows the same as the one that a moment is written by.
 * @param {string} moment Such as "2030-05-06T00:00:00+01:00".
 */
const isOnOwnClock = (moment) => Date.parse(moment) === Date.parse(moment.slice(0, 19));

/** @param {string} time */
function inOwnZone(time) {
  // Translators: {time} is an hour, or a span of days and hours, in the reader's time zone.
  return gettext("{time}, your time", { time });
}

/**
 * @param {string} kind "day", "hour" or "window".
 * @param {Date[]} moments
 */
function written(kind, moments) {
  const [start, end] = moments;
  if (kind === "day") return start.toLocaleDateString(LOCALE, { dateStyle: "medium" });
  if (kind === "hour") return inOwnZone(start.toLocaleTimeString(LOCALE, HOUR));
  const isThisYear = moments.every((moment) => moment.getFullYear() === new Date().getFullYear());
  const year = isThisYear ? undefined : "numeric";
  const format = new Intl.DateTimeFormat(LOCALE, { weekday: "short", day: "numeric", month: "short", year, ...HOUR });
  return inOwnZone(format.formatRange(start, end));
}

/** @param {Document} page */
export function showLocalTimes(page) {
  for (const element of page.querySelectorAll("time")) {
    const { local: kind, ends } = element.dataset;
    const moments = ends ? [element.dateTime, ends] : [element.dateTime];
    // On the event's own clock, the server's words are right, and shorter for whole days.
    if (!kind || moments.every(isOnOwnClock)) continue;
    element.textContent = written(kind, moments.map((moment) => new Date(moment)));
  }
}
