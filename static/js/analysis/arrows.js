/** Arrows on a board, for the move that was played and the better one. */

/** @import {Board} from "../board/board.js" */
/** @import {Position} from "../rules/position.js" */
import { createArrow } from "../board/arrow.js";
import { create } from "../dom.js";
import { movingCards, parseMove } from "../rules/rules.js";

/** @typedef {{position: Position, played?: string, better?: string}} Choice The moves are in notation. */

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
      const arrow = createArrow(board, shown.position, move, shown.played ? SIDES[kind] : 0);
      arrow.classList.add(kind);
      layer.append(arrow);
      board.mark(kind, movingCards(shown.position, move));
    }
  }

  board.element.append(layer);
  new ResizeObserver(draw).observe(board.element);
  return (choice) => {
    shown = choice;
    draw();
  };
}
