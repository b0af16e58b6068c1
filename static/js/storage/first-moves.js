/** The moves that a newcomer made on the home page, on their way to the table in the same tab. */

/** @import {Command, State} from "../play/protocol.js" */

const KEY = "freecell.first-moves";

/** @type {(deal: number, commands: Command[]) => void} */
export function leaveFirstMoves(deal, commands) {
  sessionStorage.setItem(KEY, JSON.stringify({ deal, commands }));
}

/**
 * Returns the moves that were left for this game, once. They suit only a casual game of their deal, at its start.
 * @type {(state: State) => Command[]}
 */
export function takeFirstMoves({ kind, deal, variant, seq }) {
  const left = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);
  return left?.deal === deal && kind === "casual" && variant === "8x4" && seq === 0 ? left.commands : [];
}
