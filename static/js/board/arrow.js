/** The arrow that shows a move on a board. `css/table/arrow.css` draws it. */

/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
/** @import {Board} from "./board.js" */
import { create } from "../dom.js";
import { movingCards } from "../rules/rules.js";
import { landingFor } from "./board.js";

/**
 * Creates the arrow of a legal move. `side` shifts it by so many card widths, clear of another.
 * @type {(board: Board, position: Position, move: Move, side: number) => HTMLElement}
 */
export function createArrow(board, position, move, side) {
  const cards = movingCards(position, move);
  const from = pointOn(board, cards[cards.length - 1], side);
  const to = pointOn(board, landingFor(position, move.target, cards[0]), side);
  const element = create("div", { className: "arrow" }, create("span", {}));
  element.style.translate = `${from.x}px ${from.y}px`;
  element.style.setProperty("--length", `${Math.hypot(to.x - from.x, to.y - from.y)}px`);
  element.style.setProperty("--angle", `${Math.atan2(to.y - from.y, to.x - from.x)}rad`);
  return element;
}

/**
 * Returns a point on a card or a slot, below its rank and suit.
 * @type {(board: Board, name: string, side: number) => {x: number, y: number}}
 */
function pointOn({ layout: { card, slots }, placements }, name, side) {
  const { x, y } = placements.get(name) ?? slots[name];
  return { x: x + card.width * (0.5 + side), y: y + card.height * 0.7 };
}
