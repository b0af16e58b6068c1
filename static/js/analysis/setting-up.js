/** Setting up a position, card by card. Such a position may lack cards, but never has one twice. */

/** @import {Card} from "../rules/cards.js" */
/** @import {Position, Variant} from "../rules/position.js" */
import { gettext, listed, ngettext } from "../i18n.js";
import { DECK, cardOf, rankOf, suitOf } from "../rules/cards.js";
import { cardNoun, pileNoun } from "../rules/names.js";
import { CELL_NAMES, COLUMN_NAMES, HOME, cardsHome, pile, sourcesOf } from "../rules/position.js";

// More cards than this are counted, not named.
const MOST_NAMED = 3;
// A King alone would be a whole position, with the rest home. Far more often it is the first card of many.
const FEWEST_IN_PLAY = 8;

/** @type {Position} */
export const EMPTY = {
  columns: Array(8).fill([]),
  cells: Array(4).fill(null),
  foundations: { C: 0, D: 0, H: 0, S: 0 },
};

/**
 * Returns the name of the pile that holds a card, if any does.
 * @type {(position: Position, card: Card) => string | undefined}
 */
export const placeOf = (position, card) =>
  rankOf(card) <= position.foundations[suitOf(card)]
    ? HOME
    : sourcesOf(position).find((name) => pile(position, name).includes(card));

/** @param {Position} position */
export const cardsLeft = (position) => DECK.filter((card) => !placeOf(position, card));

/**
 * Takes a card off the board. Off a foundation, the higher ones go too.
 * @type {(position: Position, card: Card) => Position}
 */
export function without({ columns, cells, foundations }, card) {
  const suit = suitOf(card);
  return {
    columns: columns.map((column) => column.filter((other) => other !== card)),
    cells: cells.map((other) => (other === card ? null : other)),
    foundations: { ...foundations, [suit]: Math.min(foundations[suit], rankOf(card) - 1) },
  };
}

/**
 * Puts a card in a pile, wherever it was, or returns why not. In a column it lies on so many of the others.
 * It takes a free cell from any card that is there, and brings the lower cards of its suit home with it.
 * @type {(position: Position, card: Card, target: string, depth?: number) => Position | string}
 */
export function withCard(position, card, target, depth = Infinity) {
  const rest = without(position, card);
  if (target !== HOME) {
    return {
      ...rest,
      columns: rest.columns.map((cards, at) => (COLUMN_NAMES[at] === target ? cards.toSpliced(depth, 0, card) : cards)),
      cells: rest.cells.map((other, at) => (CELL_NAMES[at] === target ? card : other)),
    };
  }
  for (let rank = 1; rank < rankOf(card); rank++) {
    const lower = cardOf(rank, suitOf(card));
    const place = placeOf(rest, lower) ?? HOME;
    if (place === HOME) continue;
    const names = { card: cardNoun(card), lower: cardNoun(lower), pile: pileNoun(place) };
    return gettext("{card:The} cannot be home while {lower:the} is in {pile:the}.", names);
  }
  return { ...rest, foundations: { ...rest.foundations, [suitOf(card)]: rankOf(card) } };
}

/**
 * Returns the position with every card that is left sent home, if they all can be and several are in play.
 * @param {Position} position
 */
export function withRestHome(position) {
  const left = cardsLeft(position);
  if (!left.length || DECK.length - left.length - cardsHome(position) < FEWEST_IN_PLAY) return undefined;
  const foundations = { ...position.foundations };
  for (const card of left) if (rankOf(card) !== ++foundations[suitOf(card)]) return undefined;
  return { ...position, foundations };
}

/**
 * Returns the position with other numbers of columns and free cells. The cards of those that go are left over.
 * @type {(position: Position, variant: Variant) => Position}
 */
export const inVariant = ({ columns, cells, foundations }, variant) => ({
  columns: Array.from({ length: variant.columns }, (_, at) => columns[at] ?? []),
  cells: Array.from({ length: variant.cells }, (_, at) => cells[at] ?? null),
  foundations,
});

/**
 * Says what is still wrong with a position, or returns "" if it is ready.
 * @param {Position} position
 */
export function whatIsWrong(position) {
  const left = cardsLeft(position);
  if (left.length > MOST_NAMED) {
    return ngettext("{count} card is still to be placed.", "{count} cards are still to be placed.", left.length);
  }
  const cards = listed(left.map((card) => cardNoun(card).the));
  // Translators: {cards} is one to three of them, such as "the 7 of hearts and the Ace of clubs".
  return left.length ? gettext("Still to be placed: {cards}.", { cards }) : "";
}
