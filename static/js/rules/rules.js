/** Whether a move is legal, and what it does. */

/** @import {Card} from "./cards.js" */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { counted } from "../format.js";
import { KING, cardName, cardOf, fitsOn, rankOf, suitOf } from "./cards.js";
import {
  CELLS,
  COLUMNS,
  HOME,
  emptyCells,
  emptyColumns,
  fitsHome,
  isColumn,
  pile,
  pileName,
} from "./position.js";
import { Refusal } from "./refusal.js";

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
 * @throws {Refusal}
 */
export function movingCards(position, move) {
  const card = pile(position, move.source).at(-1);
  if (!card) throw illegal(`There is no card in ${pileName(move.source)}.`);
  if (move.source === move.target) {
    throw illegal(`The ${cardName(card)} is already in ${pileName(move.target)}.`);
  }
  if (isColumn(move.target)) return runForColumn(position, move, card);
  if (move.cards > 1) throw illegal(`Only one card at a time can go to ${pileName(move.target)}.`);
  if (move.target === HOME && !fitsHome(position, card)) {
    const needed = cardOf(position.foundations[suitOf(card)] + 1, suitOf(card));
    throw illegal(`The ${cardName(card)} cannot go home before the ${cardName(needed)}.`);
  }
  if (pile(position, move.target).length) throw illegal(`Free cell ${move.target} is taken.`);
  return [card];
}

/**
 * The position after `move`.
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 * @throws {Refusal}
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
    columns: COLUMNS.map(after),
    cells: CELLS.map((name) => after(name)[0] ?? null),
    foundations,
  };
}

/**
 * The position after each move of `line`.
 * @type {(position: Position, line: readonly Move[]) => Position[]}
 */
export const positionsAlong = (position, line) =>
  line.map((move) => (position = play(position, move)));

/** @type {(subject: string, under: Card) => Refusal} */
export const misfit = (subject, under) =>
  illegal(
    `${subject} does not fit on the ${cardName(under)}. Columns build down in alternating colours.`,
  );

/** @type {(position: Position, move: Move, exposed: Card) => readonly Card[]} */
function runForColumn(position, move, exposed) {
  const source = pile(position, move.source);
  const under = pile(position, move.target).at(-1);
  const inOrder = runLength(source);
  const length = under ? rankOf(under) - rankOf(exposed) : move.cards;
  if (under) {
    if (length < 1 || length > inOrder || !fitsOn(source[source.length - length], under)) {
      throw misfit(inOrder > 1 ? "That run" : `The ${cardName(exposed)}`, under);
    }
    if (move.cards !== 1 && move.cards !== length) {
      throw illegal(
        `The ${cardName(under)} takes ${counted(length, "card")} from there, not ${move.cards}.`,
      );
    }
  } else if (length > inOrder) {
    throw illegal(
      `There is no run of ${length} cards in ${pileName(move.source)}, only of ${inOrder}.`,
    );
  }
  const limit = maxRun(position, { toEmptyColumn: !under });
  if (length > limit) {
    const cells = counted(emptyCells(position).length, "free cell");
    const columns = under
      ? counted(emptyColumns(position).length, "empty column")
      : counted(emptyColumns(position).length - 1, "other empty column");
    throw new Refusal(
      "run_too_long",
      `That run has ${length} cards. With ${cells} and ${columns} you can move ${limit}.`,
    );
  }
  return source.slice(-length);
}

/** @param {string} message */
function illegal(message) {
  return new Refusal("illegal_move", message);
}
