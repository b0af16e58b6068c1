/** Cards and piles as a player says them: the same messages as `games/engine/names.py`. */

/** @import {Noun} from "../i18n.js" */
/** @import {Card} from "./cards.js" */
import { fill, pgettext } from "../i18n.js";
import { rankOf, suitOf } from "./cards.js";
import { COLUMN_NAMES, HOME, isColumn } from "./position.js";

export const SUIT_NAMES = {
  C: pgettext("suit", "clubs"),
  D: pgettext("suit", "diamonds"),
  H: pgettext("suit", "hearts"),
  S: pgettext("suit", "spades"),
};

/** @type {Record<string, string[]>} */
const FORMS = {
  A: [
    pgettext("card", "Ace of {suit}"),
    pgettext("card:the", "the Ace of {suit}"),
    pgettext("card:accusative", "the Ace of {suit}"),
    pgettext("card:dative", "the Ace of {suit}"),
    pgettext("card:genitive", "the Ace of {suit}"),
  ],
  J: [
    pgettext("card", "Jack of {suit}"),
    pgettext("card:the", "the Jack of {suit}"),
    pgettext("card:accusative", "the Jack of {suit}"),
    pgettext("card:dative", "the Jack of {suit}"),
    pgettext("card:genitive", "the Jack of {suit}"),
  ],
  Q: [
    pgettext("card", "Queen of {suit}"),
    pgettext("card:the", "the Queen of {suit}"),
    pgettext("card:accusative", "the Queen of {suit}"),
    pgettext("card:dative", "the Queen of {suit}"),
    pgettext("card:genitive", "the Queen of {suit}"),
  ],
  K: [
    pgettext("card", "King of {suit}"),
    pgettext("card:the", "the King of {suit}"),
    pgettext("card:accusative", "the King of {suit}"),
    pgettext("card:dative", "the King of {suit}"),
    pgettext("card:genitive", "the King of {suit}"),
  ],
  number: [
    pgettext("card", "{rank} of {suit}"),
    pgettext("card:the", "the {rank} of {suit}"),
    pgettext("card:accusative", "the {rank} of {suit}"),
    pgettext("card:dative", "the {rank} of {suit}"),
    pgettext("card:genitive", "the {rank} of {suit}"),
  ],
};

/**
 * Returns a card's name, such as "7 of hearts", with the forms that a sentence may pick.
 * @type {(card: Card) => Noun}
 */
export function cardNoun(card) {
  const values = { rank: rankOf(card), suit: SUIT_NAMES[suitOf(card)] };
  const [name, the, accusative, dative, genitive] = (FORMS[card[0]] ?? FORMS.number).map((form) => fill(form, values));
  return { name, the, accusative, dative, genitive };
}

/**
 * Returns a card's name for a label or a list. A sentence takes `cardNoun`.
 * @param {Card} card
 */
export const cardName = (card) => cardNoun(card).name;

/**
 * Returns a pile's name, such as "column 3". Inside a sentence, use `{pile:the}`.
 * @type {(pile: string) => Noun}
 */
export function pileNoun(pile) {
  if (pile === HOME) return { name: pgettext("pile", "foundation"), the: pgettext("pile:the", "a foundation") };
  const values = { name: isColumn(pile) ? COLUMN_NAMES.indexOf(pile) + 1 : pile };
  return isColumn(pile)
    ? { name: pgettext("pile", "column {name}", values), the: pgettext("pile:the", "column {name}", values) }
    : { name: pgettext("pile", "free cell {name}", values), the: pgettext("pile:the", "free cell {name}", values) };
}
