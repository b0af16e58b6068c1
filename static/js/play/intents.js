/** From what a player points at to the move that they mean. */

/** @import {Move} from "../rules/moves.js" */
/** @import {Position} from "../rules/position.js" */
import { isSafe } from "../rules/autoplay.js";
import { fitsOn } from "../rules/cards.js";
import { legalMoves } from "../rules/legal-moves.js";
import { moveOf } from "../rules/moves.js";
import { HOME, emptyCells, fitsHome, isCell, isColumn, pile, sourcesOf } from "../rules/position.js";
import { Refusal, attempt, refusal } from "../rules/refusal.js";
import { maxRun, movingCards } from "../rules/rules.js";

/**
 * @typedef {object} Grip Cards in the player's hand, from the exposed end of a pile.
 * @property {string} source
 * @property {number} count
 * @property {boolean} [exact] Dragged cards move as they are. After a tap, the run that fits moves.
 * @property {boolean} [wholeColumn] No card was picked, so an empty column takes as many as it can.
 */

/** @type {(position: Position, grip: Grip) => readonly string[]} */
export const grippedCards = (position, { source, count }) => pile(position, source).slice(-count);

/**
 * The legal move that puts the gripped cards on `target`, or why there is none.
 * @type {(position: Position, grip: Grip, target: string) => Move | Refusal}
 */
export function moveTo(position, grip, target) {
  const under = isColumn(target) && pile(position, target).at(-1);
  const [head] = grippedCards(position, grip);
  if (grip.exact && under && !fitsOn(head, under)) {
    return refusal("card_does_not_fit", { card: head, under });
  }
  const move = moveOf(grip.source, target, under ? 1 : countFor(position, grip, target));
  const cards = attempt(() => movingCards(position, move));
  return cards instanceof Refusal ? cards : move;
}

/** @type {(position: Position, grip: Grip) => string[]} */
export const legalTargets = (position, grip) =>
  [...sourcesOf(position), HOME].filter((target) => !(moveTo(position, grip, target) instanceof Refusal));

/**
 * What a double-click does: home if the card fits, else to a free cell.
 * @type {(position: Position, source: string) => Move | Refusal}
 */
export function quickMove(position, source) {
  const grip = { source, count: 1 };
  const [card] = grippedCards(position, grip);
  if (!card || fitsHome(position, card) || isCell(source)) return moveTo(position, grip, HOME);
  const [cell] = emptyCells(position);
  return cell ? moveOf(source, cell) : refusal(position.cells.length ? "every_cell_taken" : "no_cells");
}

/**
 * The legal moves, the most promising first. It looks no further than the move itself.
 * @param {Position} position
 */
export const movesByAppeal = (position) =>
  legalMoves(position).sort((first, second) => appeal(position, second) - appeal(position, first));

/**
 * The most promising move of exactly the gripped cards, if they can move.
 * @type {(position: Position, grip: Grip) => Move | undefined}
 */
export const obviousMove = (position, { source, count }) =>
  movesByAppeal(position).find(
    (move) => move.source === source && movingCards(position, move).length === count,
  );

/** @type {(position: Position, grip: Grip, target: string) => number} */
function countFor(position, { count, exact, wholeColumn }, target) {
  if (!isColumn(target)) return exact ? count : 1;
  return wholeColumn ? Math.min(count, maxRun(position, { toEmptyColumn: true })) : count;
}

/** @type {(position: Position, move: Move) => number} */
function appeal(position, move) {
  const cards = movingCards(position, move);
  if (move.target === HOME) return isSafe(position, cards[0]) ? 5 : 3;
  if (isCell(move.target)) return 1;
  if (pile(position, move.target).length) return 4;
  return cards.length > 1 ? 2 : 0;
}
