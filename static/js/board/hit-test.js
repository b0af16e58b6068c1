/** What lies under a pointer. It asks where cards belong, so one in flight never gets in the way. */

/** @import {Position} from "../rules/position.js" */
/** @import {Layout, Point, Rect} from "./layout.js" */
import { HOME, isColumn, pile } from "../rules/position.js";
import { FOUNDATIONS, placeCards } from "./layout.js";

/**
 * The pile at `point`, and how many cards lie from the one touched to the exposed end (0 for none).
 * @param {Layout} layout
 * @param {Position} position
 * @param {Point} point
 */
export function pileAt(layout, position, point) {
  const [name] = pilesUnder(layout, { ...point, width: 1, height: 1 });
  if (!name) return null;
  const placements = placeCards(layout, position);
  const tops = pile(position, name).map((card) => placements.get(card)?.y ?? 0);
  const touched = Math.max(0, tops.findLastIndex((top) => top <= point.y));
  const isBelowCards = isColumn(name) && point.y > tops[touched] + layout.card.height;
  return { name, count: isBelowCards ? 0 : tops.length - touched };
}

/**
 * The piles that `rect` overlaps, the most overlapped first. A whole column counts, gaps included,
 * and the foundations are one target.
 * @type {(layout: Layout, rect: Rect) => string[]}
 */
export function pilesUnder(layout, rect) {
  /** @type {Map<string, number>} */
  const areas = new Map();
  for (const slot of Object.keys(layout.slots)) {
    const name = FOUNDATIONS.includes(slot) ? HOME : slot;
    const area = overlap(rect, reachOf(layout, slot));
    if (area) areas.set(name, (areas.get(name) ?? 0) + area);
  }
  return [...areas].sort(([, first], [, second]) => second - first).map(([name]) => name);
}

/** @type {(layout: Layout, slot: string) => Rect} */
function reachOf({ slots, card, gap, reach }, slot) {
  const { x, y } = slots[slot];
  const height = isColumn(slot) ? reach - y : card.height;
  return { x: x - gap / 2, y, width: card.width + gap, height };
}

/** @type {(a: Rect, b: Rect) => number} */
function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}
