/** The game in words, for hints, dead ends and screen readers. */

/** @import {Suit} from "../rules/cards.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
/** @import {Change} from "./controller.js" */
/** @import {State} from "./protocol.js" */
import { capitalised, counted } from "../format.js";
import { DECK, SUITS, cardOf } from "../rules/cards.js";
import { SUIT_NAMES, cardName, pileNoun } from "../rules/names.js";
import { HOME, cellsOf, isColumn, pile, samePosition, sourcesOf } from "../rules/position.js";
import { legalMoves, movingCards, play } from "../rules/rules.js";
import { canFinish, isOver } from "./game.js";

// Few enough for a player to see at a glance, so saying so is no help from a solver.
const MOST_DEAD_END_POSITIONS = 8;

/** @param {readonly string[]} cards */
export const describeRun = ([head, ...rest]) =>
  cardName(head) + (rest.length ? ` and ${counted(rest.length, "more card")}` : "");

/**
 * Describes a legal move, such as "7 of hearts onto the 8 of clubs in column 3".
 * @type {(position: Position, move: Move) => string}
 */
export function describeMove(position, move) {
  const run = describeRun(movingCards(position, move));
  if (move.target === HOME) return `${run} home`;
  const under = pile(position, move.target).at(-1);
  return `${run} ${under ? `onto the ${cardName(under)} in` : "to"} ${pileNoun(move.target).the}`;
}

/** @type {(position: Position, name: string) => string} */
export const describePile = (position, name) =>
  `${capitalised(pileNoun(name).the)}: ${pile(position, name).map(cardName).join(", ") || "empty"}`;

/** @type {(position: Position, suit: Suit) => string} */
export function describeFoundation({ foundations }, suit) {
  const top = foundations[suit] ? cardName(cardOf(foundations[suit], suit)) : "empty";
  return `Foundation of ${SUIT_NAMES[suit]}: ${top}`;
}

/**
 * Answers a question typed in lower case: a pile's name, "cells", "home", or where a card is.
 * @type {(position: Position, text: string) => string | undefined}
 */
export function answerQuestion(position, text) {
  if (sourcesOf(position).includes(text)) return describePile(position, text);
  if (text === "cells") {
    return cellsOf(position).map((name) => describePile(position, name)).join(". ") || "This game has no free cells.";
  }
  if (text === "home") return SUITS.map((suit) => describeFoundation(position, suit)).join(". ");
  const card = readCard(text.replace(/^where( is)?( the)?|\?$/g, "").trim());
  return card && locateCard(position, card);
}

/**
 * Returns the card that lower-case `text` names: "7 of hearts", "7h" or "10h".
 * @param {string} text
 */
export const readCard = (text) =>
  DECK.find(
    (card) => cardName(card).toLowerCase() === text || card === text.replace("10", "t").toUpperCase(),
  );

/** @type {(position: Position, card: string) => string} */
function locateCard(position, card) {
  const name = sourcesOf(position).find((source) => pile(position, source).includes(card));
  if (!name) return `The ${cardName(card)} is home.`;
  const above = pile(position, name).toReversed().indexOf(card);
  const cover = above ? `, under ${counted(above, "card")}` : "";
  return `The ${cardName(card)} is in ${pileNoun(name).the}${cover}.`;
}

/**
 * Returns one announcement for a whole command, however many cards it moved.
 * @param {Change} change
 */
export function describeChange({ before, game, command }) {
  if (game.status === "won") return "Every card is home.";
  if (game.status !== before.status) return `${capitalised(game.status)}.`;
  if (command?.type === "undo") return "Undone.";
  if (command?.type === "restart") return "Back at the deal.";
  if (!command || !game.played.length) return "";
  const [move, ...following] = game.played;
  const autoplay = following.length ? ` Then ${counted(following.length, "card")} went home.` : "";
  const finish = canFinish(game) && !canFinish(before) ? " Auto-finish is ready." : "";
  return `${describeMove(before.position, move)}.${autoplay}${finish}`;
}

/**
 * Says how many moves did not count, and why. Without `why`, the reason is read from `state`.
 * @type {(moves: number, state: State, why?: string) => string}
 */
export function describeLoss(moves, state, why) {
  const what = `${counted(moves, "move")} that you made here did not count.`;
  if (why) return `${what} ${why}`;
  if (state.status === "expired") return `${what} Time ran out before ${moves > 1 ? "they" : "it"} arrived.`;
  return `${what} The game had been ${isOver(state) ? "ended" : "continued"} on another device.`;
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
  return reached.length > 1 ? "No moves left but to and fro." : "No moves left.";
}
