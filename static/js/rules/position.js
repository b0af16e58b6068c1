/** Where every card lies. Positions have the shape that the server sends, and are never changed. */

/** @import {Card, Suit} from "./cards.js" */
import { KING, SUITS, rankOf, suitOf } from "./cards.js";

/**
 * @typedef {object} Position
 * @property {readonly (readonly Card[])[]} columns Each with its buried card first.
 * @property {readonly (Card | null)[]} cells
 * @property {Readonly<Record<Suit, number>>} foundations The top rank of each suit.
 */

export const COLUMNS = [..."12345678"];
export const CELLS = [..."abcd"];
export const HOME = "h";
/** The piles that a card can leave, in the order in which autoplay looks at them. */
export const SOURCES = [...COLUMNS, ...CELLS];

/** @param {string} name */
export const isColumn = (name) => COLUMNS.includes(name);

/** @param {string} name */
export const isCell = (name) => CELLS.includes(name);

/**
 * The cards in the column or free cell called `name`.
 * @param {Position} position
 * @param {string} name
 * @returns {readonly Card[]}
 */
export function pile(position, name) {
  if (isColumn(name)) return position.columns[COLUMNS.indexOf(name)];
  const card = position.cells[CELLS.indexOf(name)];
  return card ? [card] : [];
}

/** @param {string} name */
export function pileName(name) {
  if (name === HOME) return "a foundation";
  return isColumn(name) ? `column ${name}` : `free cell ${name}`;
}

/**
 * Each card with nothing on it, and the name of its pile.
 * @param {Position} position
 */
export const exposedCards = (position) =>
  SOURCES.flatMap((source) => pile(position, source).slice(-1).map((card) => ({ source, card })));

/** @param {Position} position */
export const emptyCells = (position) => CELLS.filter((name) => !pile(position, name).length);

/** @param {Position} position */
export const emptyColumns = (position) => COLUMNS.filter((name) => !pile(position, name).length);

/** @type {(position: Position, card: Card) => boolean} */
export const fitsHome = (position, card) => position.foundations[suitOf(card)] + 1 === rankOf(card);

/** @param {Position} position */
export const isWon = (position) => SUITS.every((suit) => position.foundations[suit] === KING);

/**
 * The position alone, out of a message that holds more.
 * @type {(holder: Position) => Position}
 */
export const positionIn = ({ columns, cells, foundations }) => ({ columns, cells, foundations });

/** @type {(first: Position, second: Position) => boolean} */
export const samePosition = (first, second) =>
  SOURCES.every((name) => pile(first, name).join() === pile(second, name).join());
