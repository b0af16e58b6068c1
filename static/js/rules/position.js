/** Where every card lies. Positions have the shape that the server sends, and are never changed. */

/** @import {Card, Suit} from "./cards.js" */
import { KING, SUITS, rankOf, suitOf } from "./cards.js";

/**
 * @typedef {object} Position
 * @property {readonly (readonly Card[])[]} columns Each with its buried card first.
 * @property {readonly (Card | null)[]} cells
 * @property {Readonly<Record<Suit, number>>} foundations The top rank of each suit.
 */

/** @typedef {{columns: number, cells: number}} Variant */

// A variant has the first few of each.
export const COLUMN_NAMES = [..."1234567890"];
export const CELL_NAMES = [..."abcdefg"];
export const HOME = "h";

/** @type {(position: Position) => Variant} */
export const variantOf = ({ columns, cells }) => ({ columns: columns.length, cells: cells.length });

/** @param {Position} position */
export const columnsOf = (position) => COLUMN_NAMES.slice(0, position.columns.length);

/** @param {Position} position */
export const cellsOf = (position) => CELL_NAMES.slice(0, position.cells.length);

/**
 * Returns the piles that a card can leave, in the order in which autoplay looks at them.
 * @param {Position} position
 */
export const sourcesOf = (position) => [...columnsOf(position), ...cellsOf(position)];

/** @param {string} name */
export const isColumn = (name) => COLUMN_NAMES.includes(name);

/** @param {string} name */
export const isCell = (name) => CELL_NAMES.includes(name);

/**
 * Returns the cards in the column or free cell called `name`.
 * @param {Position} position
 * @param {string} name
 * @returns {readonly Card[]}
 */
export function pile(position, name) {
  if (isColumn(name)) return position.columns[COLUMN_NAMES.indexOf(name)] ?? [];
  const card = position.cells[CELL_NAMES.indexOf(name)];
  return card ? [card] : [];
}

/**
 * Returns each card with nothing on it, and the name of its pile.
 * @param {Position} position
 */
export const exposedCards = (position) =>
  sourcesOf(position).flatMap((source) => pile(position, source).slice(-1).map((card) => ({ source, card })));

/** @param {Position} position */
export const emptyCells = (position) => cellsOf(position).filter((name) => !pile(position, name).length);

/** @param {Position} position */
export const emptyColumns = (position) => columnsOf(position).filter((name) => !pile(position, name).length);

/** @type {(position: Position, card: Card) => boolean} */
export const fitsHome = (position, card) => position.foundations[suitOf(card)] + 1 === rankOf(card);

/** @param {Position} position */
export const cardsHome = (position) => SUITS.reduce((sum, suit) => sum + position.foundations[suit], 0);

/** @param {Position} position */
export const isWon = (position) => SUITS.every((suit) => position.foundations[suit] === KING);

/**
 * Returns the position alone, out of a message that holds more.
 * @type {(holder: Position) => Position}
 */
export const positionIn = ({ columns, cells, foundations }) => ({ columns, cells, foundations });

/** @type {(first: Position, second: Position) => boolean} */
export const samePosition = (first, second) =>
  sourcesOf(first).every((name) => pile(first, name).join() === pile(second, name).join());
