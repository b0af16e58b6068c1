/** Arrows on a board, for the move that was played and the better one. */

/** @import {Board} from "../board/board.js" */
/** @import {Position} from "../rules/position.js" */
import { createArrow } from "../board/arrow.js";
import { create } from "../dom.js";
import { movingCards, parseMove } from "../rules/rules.js";

/** @typedef {{position: Position, played?: string, better?: string, tone?: string}} Choice Moves in notation. */

// In card widths. The two arrows keep to their own sides, since they may share a card or a landing.
const SIDES = { played: -0.2, better: 0.2 };

/**
 * Returns a function that marks a choice on the board, which must be showing its position.
 * @type {(board: Board) => (choice: Choice) => void}
 */
export function arrowsOn(board) {
  const layer = create("div", { className: "arrows", ariaHidden: "true" });
  board.element.append(layer);

  return (choice) => {
    layer.replaceChildren();
    board.element.dataset.tone = choice.tone ?? "";
    for (const kind of /** @type {const} */ (["played", "better"])) {
      const move = choice[kind] && parseMove(choice[kind]);
      board.mark(kind, move ? movingCards(choice.position, move) : []);
      if (!move) continue;
      const arrow = createArrow(board, choice.position, move, choice.played ? SIDES[kind] : 0);
      arrow.classList.add(kind);
      layer.append(arrow);
    }
  };
}
