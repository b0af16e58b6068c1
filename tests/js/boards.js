/** Positions and server states, written briefly. */

/** @import {State} from "../../static/js/play/protocol.js" */
/** @import {Position} from "../../static/js/rules/position.js" */

/**
 * Piles are parted by "/": the columns, then the cells. Those left out are empty.
 * @param {string} text
 * @returns {Position}
 */
export function board(text, foundations = { C: 0, D: 0, H: 0, S: 0 }, variant = { columns: 8, cells: 4 }) {
  const written = text.split("/");
  const piles = Array.from({ length: variant.columns + variant.cells }, (_, at) => written[at]?.match(/\w\w/g)?.slice() ?? []);
  const cells = piles.slice(variant.columns).map(([card]) => card ?? null);
  return { columns: piles.slice(0, variant.columns), cells, foundations };
}

/**
 * @param {Position} position
 * @param {Partial<State>} [fields]
 * @returns {State}
 */
export const stateAt = (position, fields) => ({
  type: "state",
  id: "game",
  seq: 0,
  ack: null,
  status: "playing",
  kind: "casual",
  deal: 1,
  daily: null,
  moves: 0,
  undos: 0,
  elapsed_ms: 0,
  par: null,
  clock_running: true,
  help_allowed: true,
  pause_allowed: true,
  undo_allowed: true,
  contest: false,
  assisted: false,
  played: [],
  ranked: true,
  unranked_reason: null,
  ...position,
  ...fields,
});
