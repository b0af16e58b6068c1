/** Moves, and the explicit notation in which they are sent. */

/**
 * @typedef {object} Move
 * @property {string} source
 * @property {string} target
 * @property {number} cards Above 1 only for an empty column. Onto a card, the ranks fix it.
 */

export const MOVE_PATTERN = /^[0-9a-g][0-9a-h](v[1-9a-d])?$/;

/** @type {(source: string, target: string, cards?: number) => Move} */
export const moveOf = (source, target, cards = 1) => ({ source, target, cards });

/** @param {string} text A well-formed move, such as "3a" or "13v2". */
export const parseMove = (text) => moveOf(text[0], text[1], parseInt(text[3] ?? "1", 16));

/** @param {Move} move */
export const formatMove = ({ source, target, cards }) =>
  source + target + (cards > 1 ? `v${cards.toString(16)}` : "");
