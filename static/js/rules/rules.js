/** Moves: their notation, whether one is legal and what it does, the list of legal ones, and autoplay. */

/** @import {Card} from "./cards.js" */
/** @import {Position} from "./position.js" */
import { KING, cardOf, fitsOn, isRed, rankOf, suitOf } from "./cards.js";
import {
  HOME,
  cellsOf,
  columnsOf,
  emptyCells,
  emptyColumns,
  exposedCards,
  fitsHome,
  isCell,
  isColumn,
  isWon,
  pile,
  sourcesOf,
  variantOf,
} from "./position.js";
import { refusal } from "./refusal.js";

/**
 * @typedef {object} Move
 * @property {string} source
 * @property {string} target
 * @property {number} cards Above 1 only for an empty column. Onto a card, the ranks fix it.
 */

export const MOVE_PATTERN = /^[0-9a-g][0-9a-h](v[1-9a-d])?$/;

/** @type {(source: string, target: string, cards?: number) => Move} */
export const moveOf = (source, target, cards = 1) => ({ source, target, cards });

/** @param {string} text A well-formed move, such as "3a" or "13v2". */
export const parseMove = (text) => moveOf(text[0], text[1], parseInt(text[3] ?? "1", 16));

/** @param {Move} move */
export const formatMove = ({ source, target, cards }) =>
  source + target + (cards > 1 ? `v${cards.toString(16)}` : "");

/**
 * Returns the most cards that can move as a unit. An empty destination is no help in moving them.
 * @param {Position} position
 */
export function maxRun(position, { toEmptyColumn = false } = {}) {
  const spareColumns = emptyColumns(position).length - Number(toEmptyColumn);
  return Math.min((emptyCells(position).length + 1) << spareColumns, KING);
}

/**
 * Returns how many cards at the exposed end of a pile are in order.
 * @param {readonly Card[]} cards
 */
export function runLength(cards) {
  const start = cards.findLastIndex((card, at) => at === 0 || !fitsOn(card, cards[at - 1]));
  return start < 0 ? 0 : cards.length - start;
}

/**
 * Returns the cards that `move` carries, buried card first.
 * @param {Position} position
 * @param {Move} move
 * @returns {readonly Card[]}
 * @throws A refusal, with the reason.
 */
export function movingCards(position, move) {
  const piles = [...sourcesOf(position), HOME];
  const missing = [move.source, move.target].find((name) => !piles.includes(name));
  if (missing) throw refusal("no_such_pile", { pile: missing, ...variantOf(position) });
  const card = pile(position, move.source).at(-1);
  if (!card) throw refusal("empty_source", { pile: move.source });
  if (move.source === move.target) throw refusal("already_there", { card, pile: move.target });
  if (isColumn(move.target)) return runForColumn(position, move, card);
  if (move.cards > 1) throw refusal("one_card_only", { pile: move.target });
  if (move.target === HOME && !fitsHome(position, card)) {
    const needed = cardOf(position.foundations[suitOf(card)] + 1, suitOf(card));
    throw refusal("not_next_home", { card, needed });
  }
  if (pile(position, move.target).length) throw refusal("cell_taken", { pile: move.target });
  return [card];
}

/**
 * Returns the position after `move`.
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 * @throws A refusal, with the reason.
 */
export function play(position, move) {
  const cards = movingCards(position, move);
  /** @param {string} name */
  const after = (name) => {
    const before = pile(position, name);
    if (name === move.source) return before.slice(0, -cards.length);
    return name === move.target ? [...before, ...cards] : before;
  };
  const foundations = { ...position.foundations };
  if (move.target === HOME) foundations[suitOf(cards[0])] += 1;
  return {
    columns: columnsOf(position).map(after),
    cells: cellsOf(position).map((name) => after(name)[0] ?? null),
    foundations,
  };
}

/**
 * Returns the position after each move of `line`.
 * @type {(position: Position, line: readonly Move[]) => Position[]}
 */
export const positionsAlong = (position, line) =>
  line.map((move) => (position = play(position, move)));

/**
 * Returns the cards that a move to a column carries, or throws a refusal.
 * @type {(position: Position, move: Move, exposed: Card) => readonly Card[]}
 */
function runForColumn(position, move, exposed) {
  const source = pile(position, move.source);
  const under = pile(position, move.target).at(-1);
  const inOrder = runLength(source);
  const length = under ? rankOf(under) - rankOf(exposed) : move.cards;
  if (under) {
    if (length < 1 || length > inOrder || !fitsOn(source[source.length - length], under)) {
      if (inOrder > 1) throw refusal("run_does_not_fit", { under });
      throw refusal("card_does_not_fit", { card: exposed, under });
    }
    if (move.cards !== 1 && move.cards !== length) {
      throw refusal("wrong_count", { under, fitting: length, asked: move.cards });
    }
  } else if (length > inOrder) {
    throw refusal("no_such_run", { asked: length, pile: move.source, longest: inOrder });
  }
  const limit = maxRun(position, { toEmptyColumn: !under });
  if (length > limit) {
    const [cells, columns] = [emptyCells(position).length, emptyColumns(position).length];
    if (under) throw refusal("run_too_long", { length, cells, columns, limit });
    throw refusal("run_too_long_for_empty_column", { length, cells, columns: columns - 1, limit });
  }
  return source.slice(-length);
}

/**
 * Returns every distinct legal move.
 *
 * Only the first empty cell and the first empty column are offered, since the others are as good.
 * Moves that change nothing (cell to cell, a whole column to an empty one) are left out.
 * @param {Position} position
 * @returns {Move[]}
 */
export function legalMoves(position) {
  const [cell] = emptyCells(position);
  return exposedCards(position).flatMap(({ source, card }) => [
    ...(fitsHome(position, card) ? [moveOf(source, HOME)] : []),
    ...movesOntoCards(position, source),
    ...movesToEmptyColumn(position, source),
    ...(cell && isColumn(source) ? [moveOf(source, cell)] : []),
  ]);
}

/** @type {(position: Position, source: string) => Move[]} */
function movesOntoCards(position, source) {
  const cards = pile(position, source);
  const movable = cards.slice(-Math.min(runLength(cards), maxRun(position)));
  return columnsOf(position).filter((target) => {
    const under = pile(position, target).at(-1);
    return under && movable.some((card) => fitsOn(card, under));
  }).map((target) => moveOf(source, target));
}

/** @type {(position: Position, source: string) => Move[]} */
function movesToEmptyColumn(position, source) {
  const [target] = emptyColumns(position);
  if (!target) return [];
  const cards = pile(position, source);
  const length = Math.min(runLength(cards), maxRun(position, { toEmptyColumn: true }));
  return Array.from({ length }, (_, index) => moveOf(source, target, index + 1)).filter(
    (move) => isCell(source) || move.cards < cards.length,
  );
}

/**
 * Returns whether `card` fits its foundation and no card still in play could need to lie on it.
 * @type {(position: Position, card: Card) => boolean}
 */
export function isSafe(position, card) {
  const { C, D, H, S } = position.foundations;
  const opposite = isRed(card) ? Math.min(C, S) : Math.min(D, H);
  return fitsHome(position, card) && (rankOf(card) <= 2 || opposite >= rankOf(card) - 1);
}

/**
 * Returns the safe moves to the foundations, or all of them.
 * @param {Position} position
 */
export const autoplayLine = (position, { all = false } = {}) =>
  sendHome(position, all ? fitsHome : isSafe).line;

/**
 * Returns the moves to the foundations that win from here, or null if those alone cannot.
 * @param {Position} position
 */
export function finishingLine(position) {
  const { line, end } = sendHome(position, fitsHome);
  return isWon(end) ? line : null;
}

/**
 * Sends exposed cards home for as long as one passes `goes`. Returns those moves, and where they end.
 * @param {Position} position
 * @param {(position: Position, card: Card) => boolean} goes
 */
function sendHome(position, goes) {
  /** @type {Move[]} */
  const line = [];
  for (;;) {
    const next = exposedCards(position).find(({ card }) => goes(position, card));
    if (!next) return { line, end: position };
    const move = moveOf(next.source, HOME);
    line.push(move);
    position = play(position, move);
  }
}
