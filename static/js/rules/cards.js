/** Cards and the deck. Everything in this folder mirrors `games/engine`, which has the last word. */

/** @typedef {string} Card A rank then a suit, as on the wire: "7H". */
/** @typedef {"C" | "D" | "H" | "S"} Suit */

export const RANKS = "A23456789TJQK";
export const KING = 13;
/** @type {readonly Suit[]} */
export const SUITS = ["C", "D", "H", "S"];
export const DECK = [...RANKS].flatMap((rank) => SUITS.map((suit) => rank + suit));

/** @type {(rank: number, suit: Suit) => Card} */
export const cardOf = (rank, suit) => RANKS[rank - 1] + suit;

/** @param {Card} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {Card} card */
export const suitOf = (card) => /** @type {Suit} */ (card[1]);

/** @param {Card} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/**
 * Returns whether `card` may lie on `under` in a column.
 * @type {(card: Card, under: Card) => boolean}
 */
export const fitsOn = (card, under) =>
  rankOf(card) + 1 === rankOf(under) && isRed(card) !== isRed(under);
