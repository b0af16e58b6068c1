/** The game in words, for hints, dead ends and screen readers. */

/** @import {Suit} from "../rules/cards.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
/** @import {Change} from "./controller.js" */
/** @import {State} from "./protocol.js" */
import { sentences } from "../format.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { DECK, SUITS, cardOf, rankOf, suitOf } from "../rules/cards.js";
import { SUIT_NAMES, cardName, cardNoun, pileNoun } from "../rules/names.js";
import { HOME, cellsOf, isColumn, pile, samePosition, sourcesOf } from "../rules/position.js";
import { legalMoves, movingCards, play } from "../rules/rules.js";
import { canFinish, isOver } from "./game.js";

// Few enough for a player to see at a glance, so saying so is no help from a solver.
const MOST_DEAD_END_POSITIONS = 8;

const ENGLISH_RANKS = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
const ENGLISH_SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const CARD_CODE = /(?:^|[^a-z\d])(10|[2-9atjqk])([cdhs])(?![a-z\d])/;
// Beside a symbol, German and French letters count too, as in an import.
const CARD_WITH_SYMBOL = /(10|[2-9atjqkbdvr])([♣♦♥♠])/;
/** @type {Record<string, string>} */
const OTHER_RANKS = { 10: "t", b: "j", v: "j", d: "q", r: "k" };
/** Each is understood in English too. */
const TYPED_WORDS = {
  // Translators: One word that a player types to hear what is in the free cells.
  cells: pgettext("typed word", "cells"),
  // Translators: One word that a player types to hear what is on the foundations.
  home: pgettext("typed word", "home"),
  // Translators: One word that a player types in place of pressing the button.
  undo: pgettext("typed word", "undo"),
  // Translators: One word that a player types in place of pressing the button.
  redo: pgettext("typed word", "redo"),
  // Translators: One word that a player types in place of pressing the button.
  hint: pgettext("typed word", "hint"),
  // Translators: One word that a player types in place of pressing Auto-finish.
  finish: pgettext("typed word", "finish"),
};
/** @type {Record<string, string>} */
const NEW_STATUS = {
  won: gettext("Every card is home."),
  // Translators: Read out when a game that was paused goes on.
  playing: gettext("Playing."),
  paused: gettext("Paused."),
  // Translators: Read out when the player has given the game up.
  resigned: gettext("Resigned."),
  // Translators: Read out when the game's time has run out.
  expired: gettext("Expired."),
};

/** @param {readonly string[]} cards */
export function describePickUp([head, ...rest]) {
  const card = cardNoun(head);
  if (!rest.length) return gettext("Picked up {card:the}.", { card });
  return ngettext(
    "Picked up {card:the} and {count} more card.",
    "Picked up {card:the} and {count} more cards.",
    rest.length,
    { card },
  );
}

/**
 * Describes a legal move in a phrase that stands by itself: "7 of hearts onto the 8 of clubs in column 3".
 * @type {(position: Position, move: Move) => string}
 */
export function describeMove(position, move) {
  const [head, ...rest] = movingCards(position, move);
  const card = cardNoun(head);
  // Translators: A move, as a label with no verb: the card goes to its foundation.
  if (move.target === HOME) return gettext("{card} home", { card });
  const under = pile(position, move.target).at(-1);
  const values = { card, pile: pileNoun(move.target), under: under ? cardNoun(under) : "" };
  // Translators: A move, as a label with no verb. {under} is the card that it lands on, and {pile} a column.
  if (under && !rest.length) return gettext("{card} onto {under:the} in {pile:the}", values);
  // Translators: A move, as a label with no verb. {pile} is a free cell or an empty column.
  if (!rest.length) return gettext("{card} to {pile:the}", values);
  if (under) {
    // Translators: A move of several cards, as a label with no verb. {under} is the card that they land on.
    return ngettext(
      "{card} and {count} more card onto {under:the} in {pile:the}",
      "{card} and {count} more cards onto {under:the} in {pile:the}",
      rest.length,
      values,
    );
  }
  // Translators: A move of several cards to an empty column, as a label with no verb.
  return ngettext(
    "{card} and {count} more card to {pile:the}",
    "{card} and {count} more cards to {pile:the}",
    rest.length,
    values,
  );
}

/** @type {(position: Position, name: string) => string} */
export function describePile(position, name) {
  const cards = pile(position, name).map(cardName).join(pgettext("list", ", "));
  const values = { pile: pileNoun(name), cards };
  // Translators: For a screen reader. {cards} is a list of the cards in a column or a free cell.
  return cards ? gettext("{pile:Name}: {cards}", values) : gettext("{pile:Name}: empty", values);
}

/** @type {(position: Position, suit: Suit) => string} */
export function describeFoundation({ foundations }, suit) {
  if (!foundations[suit]) return gettext("Foundation of {suit}: empty", { suit: SUIT_NAMES[suit] });
  const card = cardNoun(cardOf(foundations[suit], suit));
  // Translators: For a screen reader. {card} is the one on top.
  return gettext("Foundation of {suit}: {card}", { suit: SUIT_NAMES[suit], card });
}

/**
 * Returns typed text in lower case, with full-width characters in their plain forms.
 * @param {string} text
 */
export const plain = (text) => text.normalize("NFKC").trim().toLowerCase();

/**
 * Returns only the letters and digits of a name, with no accents, so that it matches however it is typed.
 * @param {string} text
 */
const bare = (text) => plain(text).normalize("NFD").replaceAll("œ", "oe").replace(/[^\p{L}\p{N}]|\p{Lm}/gu, "");

/**
 * Returns the English word, such as "undo", that `text` is in English or in the page's language.
 * @param {string} text
 */
export const readWord = (text) =>
  Object.entries(TYPED_WORDS).find((words) => words.map(bare).includes(bare(text)))?.[0];

/**
 * Answers a typed question: a pile's name, "cells", "home", or where a card is.
 * @type {(position: Position, text: string) => string | undefined}
 */
export function answerQuestion(position, text) {
  const source = sourcesOf(position).find((name) => [name, bare(pileNoun(name).name)].includes(bare(text)));
  if (source) return describePile(position, source);
  const word = readWord(text);
  if (word === "cells") {
    const cells = cellsOf(position).map((name) => describePile(position, name));
    return cells.join(". ") || gettext("This game has no free cells.");
  }
  if (word === "home") return SUITS.map((suit) => describeFoundation(position, suit)).join(". ");
  const card = readCard(text);
  return card && locateCard(position, card);
}

/**
 * Returns the card that `text` mentions: by its name, in the page's language or in English, or as "7h" or "10♥".
 * The words around it are ignored, so a question may be put in any way.
 * @param {string} text
 */
export function readCard(text) {
  const letters = bare(text);
  const named = DECK.find((card) => {
    const inEnglish = `${ENGLISH_RANKS[rankOf(card) - 1]} of ${ENGLISH_SUITS[suitOf(card)]}`;
    return [inEnglish, ...Object.values(cardNoun(card))].some((name) => letters.includes(bare(name)));
  });
  const [, rank, suit] = plain(text).match(CARD_WITH_SYMBOL) ?? plain(text).match(CARD_CODE) ?? [];
  // In several languages "as" is any Ace.
  const isAWord = rank + suit === "as" && letters !== "as" && !letters.startsWith("where");
  if (named || !rank || isAWord) return named;
  return ((OTHER_RANKS[rank] ?? rank) + (SUITS["♣♦♥♠".indexOf(suit)] ?? suit)).toUpperCase();
}

/** @type {(position: Position, card: string) => string} */
function locateCard(position, card) {
  const name = sourcesOf(position).find((source) => pile(position, source).includes(card));
  if (!name) return gettext("{card:The} is home.", { card: cardNoun(card) });
  const above = pile(position, name).toReversed().indexOf(card);
  const values = { card: cardNoun(card), pile: pileNoun(name) };
  if (!above) return gettext("{card:The} is in {pile:the}.", values);
  return ngettext(
    "{card:The} is in {pile:the}, under {count} card.",
    "{card:The} is in {pile:the}, under {count} cards.",
    above,
    values,
  );
}

/**
 * Returns one announcement for a whole command, however many cards it moved.
 * @param {Change} change
 */
export function describeChange({ before, game, command }) {
  if (game.status === "won" || game.status !== before.status) return NEW_STATUS[game.status];
  // Translators: Read out when a move has been taken back.
  if (command?.type === "undo") return gettext("Undone.");
  // Translators: Read out after Restart: the cards lie as they were dealt.
  if (command?.type === "restart") return gettext("Back at the deal.");
  if (!command || !game.played.length) return "";
  const [move, ...following] = game.played;
  return sentences(
    // Translators: Only the full stop, after a move such as "7 of hearts to column 3".
    gettext("{move}.", { move: describeMove(before.position, move) }),
    following.length && ngettext("Then {count} card went home.", "Then {count} cards went home.", following.length),
    canFinish(game) && !canFinish(before) && gettext("Auto-finish is ready."),
  );
}

/**
 * Says how many moves did not count, and why. Without `why`, the reason is read from `state`.
 * @type {(moves: number, state: State, why?: string) => string}
 */
export const describeLoss = (moves, state, why) =>
  sentences(
    ngettext(
      "{count} move that you made here did not count.",
      "{count} moves that you made here did not count.",
      moves,
    ),
    why || whyLost(moves, state),
  );

/** @type {(moves: number, state: State) => string} */
function whyLost(moves, state) {
  if (state.status === "expired") {
    // Translators: "It" is a move that did not reach the server.
    return ngettext("Time ran out before it arrived.", "Time ran out before they arrived.", moves);
  }
  if (isOver(state)) return gettext("The game had been ended on another device.");
  return gettext("The game had been continued on another device.");
}

/**
 * Returns what to tell a player who has no move, or can only move cards to and fro. Otherwise returns null.
 * @param {Position} position
 */
export function describeDeadEnd(position) {
  const reached = [position];
  for (const from of reached) {
    for (const move of legalMoves(from)) {
      const isOntoACard = isColumn(move.source) && isColumn(move.target) && pile(from, move.target).length;
      const after = play(from, move);
      const canGoBack = () => legalMoves(after).some((back) => samePosition(play(after, back), from));
      if (!isOntoACard || reached.length > MOST_DEAD_END_POSITIONS || !canGoBack()) return null;
      if (!reached.some((known) => samePosition(known, after))) reached.push(after);
    }
  }
  return reached.length > 1 ? gettext("No moves left but to and fro.") : gettext("No moves left.");
}
