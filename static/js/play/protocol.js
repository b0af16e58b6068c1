/** The messages of the playing socket. */

/** @import {Position} from "../rules/position.js" */

/** @typedef {"playing" | "paused" | "won" | "resigned" | "expired"} Status */

/**
 * @typedef {object} History A step is a move together with its autoplay.
 * @property {Position} start
 * @property {readonly string[][]} done The steps that can be undone, oldest first.
 * @property {readonly string[][]} undone The steps that can be redone, the next one first.
 */

/**
 * @typedef {object} StateFields
 * @property {"state"} type
 * @property {string} id
 * @property {number} seq
 * @property {number | null} ack
 * @property {Status} status
 * @property {string} kind
 * @property {number | null} deal
 * @property {string | null} daily
 * @property {number} moves
 * @property {number} undos
 * @property {number} elapsed_ms
 * @property {number | null} par
 * @property {boolean} clock_running
 * @property {boolean} help_allowed
 * @property {boolean} pause_allowed
 * @property {boolean} assisted
 * @property {boolean} ranked
 * @property {string | null} unranked_reason
 * @property {History} [history] Only in the opening state.
 */
/** @typedef {StateFields & Position} State */

/**
 * @typedef {object} ErrorMessage
 * @property {"error"} type
 * @property {number | null} seq
 * @property {string} code
 * @property {string} message
 * @property {State} state
 */

/**
 * @typedef {object} Hint
 * @property {"hint"} type
 * @property {number} seq
 * @property {"winnable" | "lost" | "unknown"} verdict
 * @property {string[]} moves
 * @property {number | null} rewind
 * @property {string | null} purpose What the winning move does.
 */

/** @typedef {State | ErrorMessage | Hint} Message */

/**
 * @typedef {{type: "move", move: string, autoplay: boolean}
 *   | {type: "undo", count?: number}
 *   | {type: "redo" | "restart" | "finish" | "resign" | "pause" | "resume" | "hint"}} Command
 */

export const TAKEN_OVER = 4001;
export const SESSION_ENDED = 4401;

/**
 * Whether the refused command should be sent again.
 * @param {ErrorMessage} error
 */
export const isTemporary = ({ code }) => code === "unavailable" || code === "rate_limited";

/** @param {string} path */
export const socketUrl = (path) => `${location.origin.replace(/^http/, "ws")}/ws/v1/${path}/`;
