/** The game in words, for hints and screen readers. */

/** @import {Move} from "../rules/moves.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Change} from "./controller.js" */
import { capitalised, counted } from "../format.js";
import { DECK, cardName } from "../rules/cards.js";
import { HOME, SOURCES, pile, pileName } from "../rules/position.js";
import { movingCards } from "../rules/rules.js";

/** @param {readonly string[]} cards */
export const describeRun = ([head, ...rest]) =>
  cardName(head) + (rest.length ? ` and ${counted(rest.length, "more card")}` : "");

/**
 * A legal move, such as "7 of hearts onto the 8 of clubs in column 3".
 * @type {(position: Position, move: Move) => string}
 */
export function describeMove(position, move) {
  const run = describeRun(movingCards(position, move));
  if (move.target === HOME) return `${run} home`;
  const under = pile(position, move.target).at(-1);
  return `${run} ${under ? `onto the ${cardName(under)} in` : "to"} ${pileName(move.target)}`;
}

/** @type {(position: Position, name: string) => string} */
export const describePile = (position, name) =>
  `${capitalised(pileName(name))}: ${pile(position, name).map(cardName).join(", ") || "empty"}`;

/**
 * The card that lower-case `text` names: "7 of hearts", "7h" or "10h".
 * @param {string} text
 */
export const readCard = (text) =>
  DECK.find(
    (card) => cardName(card).toLowerCase() === text || card === text.replace("10", "t").toUpperCase(),
  );

/** @type {(position: Position, card: string) => string} */
export function locateCard(position, card) {
  const name = SOURCES.find((source) => pile(position, source).includes(card));
  if (!name) return `The ${cardName(card)} is home.`;
  const above = pile(position, name).toReversed().indexOf(card);
  const cover = above ? `, under ${counted(above, "card")}` : "";
  return `The ${cardName(card)} is in ${pileName(name)}${cover}.`;
}

/**
 * One announcement for a whole command, however many cards it moved.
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
  return `${describeMove(before.position, move)}.${autoplay}`;
}
