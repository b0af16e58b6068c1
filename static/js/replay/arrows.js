/** Arrows on a board, for the move that was played and the better one. */

/** @import {Board} from "../board/board.js" */
/** @import {Position} from "../rules/position.js" */
import { landingFor } from "../board/board.js";
import { create } from "../dom.js";
import { movingCards, parseMove } from "../rules/rules.js";

/** @typedef {{position: Position, played: string, better?: string}} Choice The moves are in notation. */

// In card widths. The two arrows keep to their own sides, since they may share a card or a landing.
const SIDES = { played: -0.2, better: 0.2 };

/**
 * Returns a function that marks a choice on the board, which must be showing its position, or else marks nothing.
 * @type {(board: Board) => (choice?: Choice) => void}
 */
export function arrowsOn(board) {
  const layer = create("div", { className: "arrows", ariaHidden: "true" });
  /** @type {Choice | undefined} */
  let shown;

  function draw() {
    layer.replaceChildren();
    for (const kind of /** @type {const} */ (["played", "better"])) {
      const notation = shown?.[kind];
      if (!shown || !notation) {
        board.mark(kind, []);
        continue;
      }
      const move = parseMove(notation);
      const cards = movingCards(shown.position, move);
      const landing = landingFor(shown.position, move.target, cards[0]);
      board.mark(kind, cards);
      layer.append(arrow(kind, pointOn(cards[cards.length - 1], SIDES[kind]), pointOn(landing, SIDES[kind])));
    }
  }

  /**
   * Returns a point on a card or a slot, below its rank and suit.
   * @type {(name: string, side: number) => {x: number, y: number}}
   */
  function pointOn(name, side) {
    const { card, slots } = board.layout;
    const { x, y } = board.placements.get(name) ?? slots[name];
    return { x: x + card.width * (0.5 + side), y: y + card.height * 0.7 };
  }

  board.element.append(layer);
  new ResizeObserver(draw).observe(board.element);
  return (choice) => {
    if (choice === shown) return;
    shown = choice;
    draw();
  };
}

/**
 * Creates an arrow. The stylesheet draws it, with a cross or a tick at its tail.
 * @type {(kind: string, from: {x: number, y: number}, to: {x: number, y: number}) => HTMLElement}
 */
function arrow(kind, from, to) {
  const element = create("div", { className: `arrow ${kind}` }, create("span", {}));
  element.style.translate = `${from.x}px ${from.y}px`;
  element.style.setProperty("--length", `${Math.hypot(to.x - from.x, to.y - from.y)}px`);
  element.style.setProperty("--angle", `${Math.atan2(to.y - from.y, to.x - from.x)}rad`);
  return element;
}
