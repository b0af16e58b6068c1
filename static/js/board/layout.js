/** A board's geometry, in pixels: where slots and cards go, and which pile lies under a pointer. */

/** @import {Card} from "../rules/cards.js" */
/** @import {Position, Variant} from "../rules/position.js" */
import { DECK, SUITS, cardOf } from "../rules/cards.js";
import { CELL_NAMES, COLUMN_NAMES, HOME, isColumn, pile, sourcesOf } from "../rules/position.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Point & Size} Rect */

/**
 * @typedef {object} Layout
 * @property {Size} card
 * @property {number} gap Between neighbouring columns.
 * @property {number} floor How far down a column may reach.
 * @property {number} reach How far down the felt still belongs to a column.
 * @property {number} step How much of a covered card shows, until its column has to close up.
 * @property {number} index The height of the band along a card's top that holds its rank and suit.
 * @property {"full" | "compact" | "large"} face What fits under the index.
 * @property {Record<string, Point>} slots By column, free cell, or a foundation's suit.
 */

/**
 * @typedef {object} Placement
 * @property {string} slot
 * @property {number} x
 * @property {number} y
 * @property {number} index Less than the layout's, when less than that shows.
 * @property {boolean} covered Whether the next card of its column hides part of it.
 */

export const FOUNDATIONS = ["H", "C", "D", "S"];

const COMPACT_BELOW_PX = 72;
const NUMBER_PX = 17; // above each column
// A column that would have to close up more than this hangs over the foot of the board instead.
const TIGHT_PX = 24;
// Zooming in leaves a board less of the screen, since the bars around it grow. So the step and the index are each
// a share of the board plus some pixels, which grow by more than the share loses.
const STEP = { ofColumn: 1 / 12, px: 18, mostPx: 84 };
const INDEX = { ofStep: 0.4, px: 20 };
// Every other length is in card widths.
const CARD_HEIGHT = 1.4;
// Fewer columns are also longer ones, so they get no larger cards.
const LEAST_ACROSS = 8;
// The cards must gain this much by it, for the free cells to go anywhere unusual.
const WORTH_A_CHANGE = 1.05;
const LEAST_PARTING = 0.45;
const LARGEST_INDEX = { full: 0.45, compact: 0.52, large: 0.7 };
const WIDEST_STEP = 1.2;
const LEAST_OF_LAST_CARD = 0.55;

/**
 * @typedef {object} Plan
 * @property {string[]} columns
 * @property {string[][]} groups The free cells and the foundations, the left one first.
 * @property {number} headroom
 * @property {boolean} largePrint
 */

/**
 * Returns the layout that gives the largest cards on a board of this size. The free cells and foundations leave
 * their usual row only on a low board, or if that makes large print larger and the cards no smaller.
 * @param {Size} size
 * @param {Variant} variant
 * @param {{leftHanded?: boolean, groupsBelow?: boolean, numbered?: boolean, largePrint?: boolean}} [options]
 * @returns {Layout}
 */
export function arrange(size, variant, options = {}) {
  const { leftHanded = false, groupsBelow = false, numbered = false, largePrint = false } = options;
  const cells = CELL_NAMES.slice(0, variant.cells);
  const groups = leftHanded ? [FOUNDATIONS, cells] : [cells, FOUNDATIONS];
  const columns = COLUMN_NAMES.slice(0, variant.columns);
  const plan = { columns, groups, headroom: numbered ? NUMBER_PX : 0, largePrint };
  const atSides = withGroupsAtSides(size, plan);
  if (size.height < 480 && size.width > size.height * 1.4) return atSides;
  const [inOne, inTwo] = [false, true].map((isStacked) => withGroupsInRows(size, plan, groupsBelow, isStacked));
  const inRows = inTwo.card.width > inOne.card.width * WORTH_A_CHANGE ? inTwo : inOne;
  if (!largePrint || groupsBelow || atSides.card.width < inRows.card.width) return inRows;
  /** @param {Layout} layout */
  const dealtIndex = (layout) => Math.min(layout.index, stepFor(layout, dealtTo(columns)));
  return dealtIndex(atSides) > dealtIndex(inRows) * WORTH_A_CHANGE ? atSides : inRows;
}

/**
 * Returns every card's place, each pile from the bottom up.
 * @param {Layout} layout
 * @param {Position} position
 */
export function placeCards(layout, position) {
  /** @type {Map<Card, Placement>} */
  const placements = new Map();
  for (const slot of sourcesOf(position)) {
    const cards = pile(position, slot);
    const { x, y } = layout.slots[slot];
    const step = stepFor(layout, cards.length);
    cards.forEach((card, depth) => {
      const covered = depth < cards.length - 1;
      const index = covered ? Math.min(layout.index, step) : layout.index;
      placements.set(card, { slot, x, y: Math.round(y + depth * step), index, covered });
    });
  }
  for (const slot of SUITS) {
    for (let rank = 1; rank <= position.foundations[slot]; rank++) {
      placements.set(cardOf(rank, slot), { slot, ...layout.slots[slot], index: layout.index, covered: false });
    }
  }
  return placements;
}

/**
 * Returns the step between the `count` cards of a column. No card moves until the column reaches the floor. Then it
 * closes up, then lets the foot of its last card go off the board if nothing lies there, and then closes up further.
 * @param {Layout} layout
 * @param {number} count
 */
function stepFor({ card, floor, reach, slots, step, index }, count) {
  if (count < 2) return step;
  /** @param {number} lastCard */
  const leaving = (lastCard) => (floor - slots[COLUMN_NAMES[0]].y - lastCard) / (count - 1);
  const overhanging = reach > floor ? leaving(LEAST_OF_LAST_CARD * card.width) : 0;
  return Math.min(step, Math.max(leaving(card.height), Math.min(overhanging, index * 0.85, TIGHT_PX)));
}

/**
 * Lays out the free cells and foundations above or below the columns, in one row or two.
 * @type {(size: Size, plan: Plan, below: boolean, isStacked: boolean) => Layout}
 */
function withGroupsInRows(size, plan, below, isStacked) {
  const { columns, groups, headroom } = plan;
  const inARow = isStacked ? groups.map((group) => group.length) : [groups.flat().length];
  const across = Math.max(LEAST_ACROSS, columns.length, ...inARow);
  const extraRow = isStacked ? CARD_HEIGHT + 0.1 : 0;
  const card = cardOfWidth(Math.min(size.width / (across * 1.06875), size.height / (6.5 + extraRow)));
  const gap = Math.min((size.width - across * card.width) / (across + 1), card.width * 0.24);
  const pitch = card.width + gap;
  /** @param {number} count */
  const leftOf = (count) => (size.width - count * pitch + gap) / 2;
  const margin = Math.max(card.width * 0.16, 8);
  const drop = extraRow * card.width;
  const top = below ? size.height - card.height - drop - margin / 2 : margin;
  // Any room to spare parts the free cells from the foundations.
  const parting = Math.min(leftOf(across) - gap, pitch / 3);
  const edge = leftOf(across) - parting;
  // With too little of it, each group closes up, or full ones would look like one row of cards.
  const spare = size.width - 2 * edge - (inARow[0] + LEAST_PARTING) * card.width;
  const step = card.width + (isStacked ? gap : Math.min(gap, Math.max(spare / (inARow[0] - 2), 1)));
  const starts = [edge, size.width - edge - card.width - (groups[1].length - 1) * step];
  const groupSlots = groups.flatMap((group, side) => {
    // The free cells are used most, so theirs is the row beside the columns.
    const y = (group === FOUNDATIONS) === below ? top + drop : top;
    return group.map((name, at) => slotAt(name, starts[side] + at * step, y));
  });
  const between = Math.max(card.width * 0.22, 14, headroom + 4);
  const columnTop = below ? between : top + drop + card.height + between;
  const columnSlots = columns.map((name, at) => slotAt(name, leftOf(columns.length) + at * pitch, columnTop));
  const ends = below ? { floor: top - margin, reach: top - margin } : footOf(size, card);
  return layoutOf(plan, { card, gap, ...ends }, [...groupSlots, ...columnSlots]);
}

/**
 * Lays out the free cells and foundations beside the columns, for a wide board.
 * @type {(size: Size, plan: Plan) => Layout}
 */
function withGroupsAtSides(size, plan) {
  const { columns, groups, headroom } = plan;
  const rows = FOUNDATIONS.length;
  const [before, after] = groups.map((group) => Math.ceil(group.length / rows));
  const across = before + columns.length + after;
  const card = cardOfWidth(Math.min(size.width / (across * 1.11), size.height / 6.1));
  const gap = Math.min((size.width - across * card.width) / (across + 5), card.width * 0.14);
  const pitch = card.width + gap;
  const left = (size.width - across * pitch + gap) / 2 + before * pitch;
  const top = card.width * 0.1;
  const sides = [left - before * pitch - 2 * gap, left + columns.length * pitch + 2 * gap];
  const groupSlots = groups.flatMap((group, side) =>
    group.map((name, at) =>
      slotAt(name, sides[side] + Math.floor(at / rows) * pitch, top + (at % rows) * (card.height + top)),
    ),
  );
  const columnTop = headroom ? Math.max(card.width * 0.22, headroom) : top;
  const columnSlots = columns.map((name, at) => slotAt(name, left + at * pitch, columnTop));
  return layoutOf(plan, { card, gap, ...footOf(size, card) }, [...groupSlots, ...columnSlots]);
}

/** @param {number} width */
function cardOfWidth(width) {
  return { width: Math.floor(width), height: Math.round(Math.floor(width) * CARD_HEIGHT) };
}

/** @type {(name: string, x: number, y: number) => [string, Point]} */
function slotAt(name, x, y) {
  return [name, { x: Math.round(x), y: Math.round(y) }];
}

/**
 * Returns where the columns end when nothing lies below them.
 * @type {(size: Size, card: Size) => {floor: number, reach: number}}
 */
function footOf(size, card) {
  const floor = size.height - card.width * 0.06;
  return { floor, reach: floor + card.height };
}

/**
 * Completes a layout with its step and its index. The columns spread no further than a new deal has room for.
 * @type {(plan: Plan, sizes: Pick<Layout, "card" | "gap" | "floor" | "reach">, places: [string, Point][]) => Layout}
 */
function layoutOf({ columns, largePrint }, sizes, places) {
  const { card, floor } = sizes;
  const slots = Object.fromEntries(places);
  const room = Math.max(floor - slots[columns[0]].y - card.height, 0);
  const face = largePrint ? "large" : card.width < COMPACT_BELOW_PX ? "compact" : "full";
  const spread = room * STEP.ofColumn + STEP.px;
  const index = Math.min(LARGEST_INDEX[face] * card.width, largePrint ? Infinity : spread * INDEX.ofStep + INDEX.px);
  const step = Math.min(spread, STEP.mostPx, room / (dealtTo(columns) - 1), WIDEST_STEP * card.width);
  return { ...sizes, slots, step: Math.max(step, index), index, face };
}

/**
 * Returns how many cards the longest column has in a new deal.
 * @param {string[]} columns
 */
function dealtTo(columns) {
  return Math.ceil(DECK.length / columns.length);
}

/**
 * Returns the pile at `point`, and how many cards lie from the one touched to the exposed end (0 for none).
 * It goes by where cards belong, so one in flight never gets in the way.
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
 * Returns the piles that `rect` overlaps, the most overlapped first. A whole column counts, gaps included,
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

/**
 * Returns the area in which a pointer counts as being on `slot`.
 * @type {(layout: Layout, slot: string) => Rect}
 */
function reachOf({ slots, card, gap, reach }, slot) {
  const { x, y } = slots[slot];
  const height = isColumn(slot) ? reach - y : card.height;
  return { x: x - gap / 2, y, width: card.width + gap, height };
}

/**
 * Returns the area that two rectangles share.
 * @type {(a: Rect, b: Rect) => number}
 */
function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}
