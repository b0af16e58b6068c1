/** The move that a player means by a tap, a drag or a double-click. */

/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
import { fitsOn } from "../rules/cards.js";
import { HOME, emptyCells, fitsHome, isCell, isColumn, pile, sourcesOf } from "../rules/position.js";
import { Refusal, attempt, refusal } from "../rules/refusal.js";
import { isSafe, legalMoves, maxRun, moveOf, movingCards } from "../rules/rules.js";

/**
 * @typedef {object} Selection The cards that the player has picked up, from the exposed end of a pile.
 * @property {string} source
 * @property {number} count
 * @property {boolean} [exact] Dragged cards move as they are. After a tap, the run that fits moves.
 * @property {boolean} [wholeColumn] No card was picked, so an empty column takes as many as it can.
 */

/** @type {(position: Position, selection: Selection) => readonly string[]} */
export const selectedCards = (position, { source, count }) => pile(position, source).slice(-count);

/**
 * Returns whether `cards` are the exposed end of the pile `source`.
 * @type {(position: Position, source: string, cards: readonly string[]) => boolean}
 */
export const endsWith = (position, source, cards) =>
  selectedCards(position, { source, count: cards.length }).join() === cards.join();

/**
 * Returns the legal move that puts the selected cards on `target`, or why there is none.
 * @type {(position: Position, selection: Selection, target: string) => Move | Refusal}
 */
export function moveTo(position, selection, target) {
  const under = isColumn(target) && pile(position, target).at(-1);
  const [head] = selectedCards(position, selection);
  if (selection.exact && under && !fitsOn(head, under)) {
    return refusal("card_does_not_fit", { card: head, under });
  }
  const move = moveOf(selection.source, target, under ? 1 : countFor(position, selection, target));
  const cards = attempt(() => movingCards(position, move));
  return cards instanceof Refusal ? cards : move;
}

/** @type {(position: Position, selection: Selection) => string[]} */
export const legalTargets = (position, selection) =>
  [...sourcesOf(position), HOME].filter((target) => !(moveTo(position, selection, target) instanceof Refusal));

/**
 * Returns a double-click's move: home if the card fits, else to a free cell.
 * @type {(position: Position, source: string) => Move | Refusal}
 */
export function quickMove(position, source) {
  const selection = { source, count: 1 };
  const [card] = selectedCards(position, selection);
  if (!card || fitsHome(position, card) || isCell(source)) return moveTo(position, selection, HOME);
  const [cell] = emptyCells(position);
  return cell ? moveOf(source, cell) : refusal(position.cells.length ? "every_cell_taken" : "no_cells");
}

/**
 * Returns the legal moves, the most promising first. It looks no further than the move itself.
 * @param {Position} position
 */
export const rankedMoves = (position) =>
  legalMoves(position).sort((first, second) => scoreMove(position, second) - scoreMove(position, first));

/**
 * Returns the most promising move of exactly the selected cards, if they can move.
 * @type {(position: Position, selection: Selection) => Move | undefined}
 */
export const obviousMove = (position, { source, count }) =>
  rankedMoves(position).find(
    (move) => move.source === source && movingCards(position, move).length === count,
  );

/**
 * Returns how many of the selected cards go to an empty column, a free cell or a foundation.
 * @type {(position: Position, selection: Selection, target: string) => number}
 */
function countFor(position, { count, exact, wholeColumn }, target) {
  if (!isColumn(target)) return exact ? count : 1;
  return wholeColumn ? Math.min(count, maxRun(position, { toEmptyColumn: true })) : count;
}

/**
 * Scores a move from 0 to 5, by how likely a player is to want it.
 * @type {(position: Position, move: Move) => number}
 */
function scoreMove(position, move) {
  const cards = movingCards(position, move);
  if (move.target === HOME) return isSafe(position, cards[0]) ? 5 : 3;
  if (isCell(move.target)) return 1;
  if (pile(position, move.target).length) return 4;
  return cards.length > 1 ? 2 : 0;
}
