/** Whether a move is legal, and what it does. */

/** @import {Card} from "./cards.js" */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { KING, cardOf, fitsOn, rankOf, suitOf } from "./cards.js";
import {
  HOME,
  cellsOf,
  columnsOf,
  emptyCells,
  emptyColumns,
  fitsHome,
  isColumn,
  pile,
  sourcesOf,
  variantOf,
} from "./position.js";
import { refusal } from "./refusal.js";

/**
 * The most cards that can move as a unit. An empty destination is no help in moving them.
 * @param {Position} position
 */
export function maxRun(position, { toEmptyColumn = false } = {}) {
  const spareColumns = emptyColumns(position).length - Number(toEmptyColumn);
  return Math.min((emptyCells(position).length + 1) << spareColumns, KING);
}

/**
 * How many cards at the exposed end of a pile are in order.
 * @param {readonly Card[]} cards
 */
export function runLength(cards) {
  const start = cards.findLastIndex((card, at) => at === 0 || !fitsOn(card, cards[at - 1]));
  return start < 0 ? 0 : cards.length - start;
}

/**
 * The cards that `move` carries, buried card first.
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
 * The position after `move`.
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
 * The position after each move of `line`.
 * @type {(position: Position, line: readonly Move[]) => Position[]}
 */
export const positionsAlong = (position, line) =>
  line.map((move) => (position = play(position, move)));

/** @type {(position: Position, move: Move, exposed: Card) => readonly Card[]} */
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
