/** Positions in which there is nothing left to try. */

/** @import {Position} from "../rules/position.js" */
import { legalMoves } from "../rules/legal-moves.js";
import { isColumn, pile, samePosition } from "../rules/position.js";
import { play } from "../rules/rules.js";

// Few enough for a player to see at a glance, so saying so is no help from a solver.
const MOST_POSITIONS = 8;

/**
 * What to tell the player if they have no move, or can only move cards to and fro between columns.
 * @param {Position} position
 */
export function describeDeadEnd(position) {
  const reached = [position];
  for (const from of reached) {
    for (const move of legalMoves(from)) {
      const isOntoACard = isColumn(move.source) && isColumn(move.target) && pile(from, move.target).length;
      const after = play(from, move);
      const canGoBack = () => legalMoves(after).some((back) => samePosition(play(after, back), from));
      if (!isOntoACard || reached.length > MOST_POSITIONS || !canGoBack()) return null;
      if (!reached.some((known) => samePosition(known, after))) reached.push(after);
    }
  }
  return reached.length > 1 ? "No moves left but to and fro." : "No moves left.";
}
