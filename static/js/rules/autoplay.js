/** Sending cards home unasked: the safe ones, or all that fit. */

/** @import {Card} from "./cards.js" */
/** @import {Move} from "./moves.js" */
/** @import {Position} from "./position.js" */
import { isRed, rankOf } from "./cards.js";
import { moveOf } from "./moves.js";
import { HOME, exposedCards, fitsHome, isWon } from "./position.js";
import { play } from "./rules.js";

/**
 * Whether `card` fits its foundation and no card still in play could need to lie on it.
 * @type {(position: Position, card: Card) => boolean}
 */
export function isSafe(position, card) {
  const { C, D, H, S } = position.foundations;
  const opposite = isRed(card) ? Math.min(C, S) : Math.min(D, H);
  return fitsHome(position, card) && (rankOf(card) <= 2 || opposite >= rankOf(card) - 1);
}

/**
 * The safe moves to the foundations, or all of them.
 * @param {Position} position
 */
export const autoplayLine = (position, { all = false } = {}) =>
  sendHome(position, all ? fitsHome : isSafe).line;

/**
 * The moves to the foundations that win from here, or null if those alone cannot.
 * @param {Position} position
 */
export function finishingLine(position) {
  const { line, end } = sendHome(position, fitsHome);
  return isWon(end) ? line : null;
}

/**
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
