/** Microsoft's and FreeCell Pro's numbered deals. */

/** @import {Position, Variant} from "./position.js" */
import { DECK } from "./cards.js";

export const LAST_DEAL = 2 ** 33 - 1;

/**
 * Parses a well-formed variant, such as "8x2".
 * @type {(name: string) => Variant}
 */
export function parseVariant(name) {
  const [columns, cells] = name.split("x").map(Number);
  return { columns, cells };
}

/**
 * Deals the cards of a numbered deal, with Microsoft's random number generator.
 * @param {number} number
 * @param {Variant} variant
 * @returns {Position}
 */
export function numberedDeal(number, variant) {
  const deck = [...DECK];
  /** @type {string[][]} */
  const columns = Array.from({ length: variant.columns }, () => []);
  for (let state = number >>> 0, dealt = 0; deck.length; dealt++) {
    state = (Math.imul(214013, state) + 2531011) >>> 0;
    const index = draw(number, state >>> 16) % deck.length;
    columns[dealt % columns.length].push(deck[index]);
    deck[index] = deck[deck.length - 1];
    deck.pop();
  }
  return { columns, cells: Array(variant.cells).fill(null), foundations: { C: 0, D: 0, H: 0, S: 0 } };
}

/**
 * Adapts the generator's output as FreeCell Pro does, for deals from 2³¹ and from 2³².
 * @type {(number: number, bits: number) => number}
 */
function draw(number, bits) {
  if (number < 2 ** 31) return bits & 0x7fff;
  return number < 2 ** 32 ? bits | 0x8000 : bits + 1;
}
