/** Microsoft's and FreeCell Pro's numbered deals. */

/** @import {Position} from "./position.js" */
import { DECK } from "./cards.js";
import { CELLS, COLUMNS } from "./position.js";

export const LAST_DEAL = 2 ** 33 - 1;

/**
 * @param {number} number
 * @returns {Position}
 */
export function numberedDeal(number) {
  const deck = [...DECK];
  /** @type {string[][]} */
  const columns = COLUMNS.map(() => []);
  for (let state = number >>> 0, dealt = 0; deck.length; dealt++) {
    state = (Math.imul(214013, state) + 2531011) >>> 0;
    const index = draw(number, state >>> 16) % deck.length;
    columns[dealt % columns.length].push(deck[index]);
    deck[index] = deck[deck.length - 1];
    deck.pop();
  }
  return { columns, cells: CELLS.map(() => null), foundations: { C: 0, D: 0, H: 0, S: 0 } };
}

/** @type {(number: number, bits: number) => number} */
function draw(number, bits) {
  if (number < 2 ** 31) return bits & 0x7fff;
  return number < 2 ** 32 ? bits | 0x8000 : bits + 1;
}
