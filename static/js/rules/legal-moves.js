/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { fitsOn } from "./cards.js";
import { moveOf } from "./moves.js";
import {
  HOME,
  columnsOf,
  emptyCells,
  emptyColumns,
  exposedCards,
  fitsHome,
  isCell,
  isColumn,
  pile,
} from "./position.js";
import { maxRun, runLength } from "./rules.js";

/**
 * Every distinct legal move.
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
