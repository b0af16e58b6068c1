/** The messages of the sockets. */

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
 * @property {string} id Empty in a game that was dealt offline, until the server has it.
 * @property {number} seq
 * @property {number | null} ack
 * @property {Status} status
 * @property {string} kind
 * @property {string} [variant] Absent from a game that an earlier release stored.
 * @property {number | null} deal
 * @property {string | null} daily
 * @property {string[]} played
 * @property {number} moves
 * @property {number} undos
 * @property {number} elapsed_ms
 * @property {number | null} par
 * @property {boolean} [par_proved]
 * @property {boolean} clock_running
 * @property {boolean} help_allowed
 * @property {boolean} pause_allowed
 * @property {boolean} undo_allowed
 * @property {boolean} contest
 * @property {boolean} [relaxed]
 * @property {boolean} assisted
 * @property {boolean} ranked
 * @property {string | null} unranked_reason
 * @property {{id: string, goal: "finish" | "survive", moves: number}} [puzzle]
 * @property {History} [history] Only in the opening state.
 * @property {number | null} [turn] At a shared table: the seat that is to move, or null if any may.
 * @property {(Command & {seat: number, undid_seat?: number}) | null} [last] There too: the last command.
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
 * @property {string | null} text A sentence on what the winning move does.
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {boolean} present
 * @property {string | null} game
 * @property {Status | null} status
 * @property {number} cards_home
 * @property {number} moves
 * @property {number | null} elapsed_ms
 * @property {number | null} place
 * @property {number} head_start
 * @property {boolean} place_may_change
 * @property {number | null} final_place
 */

/**
 * @typedef {object} Race
 * @property {"race"} type
 * @property {string} id
 * @property {string} phase
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 * @property {"time" | "moves"} by
 * @property {Seat[]} seats
 * @property {number | null} you
 * @property {boolean} rematch_offered
 * @property {boolean} rematch_started
 * @property {string[]} rematch_wanted_by
 */

/**
 * @typedef {object} RivalProgress
 * @property {Status | "left"} status
 * @property {number} cards_home
 * @property {Record<string, number> | null} foundations
 * @property {number} moves
 * @property {number | null} elapsed_ms
 */

/**
 * @typedef {object} Duel
 * @property {"duel"} type
 * @property {string} id
 * @property {"seeking" | "countdown" | "racing" | "waiting" | "over"} phase
 * @property {string | null} game
 * @property {{kind: "live" | "recording" | "bot", name: string} | null} rival
 * @property {RivalProgress | null} rival_progress
 * @property {boolean} rival_away
 * @property {string | null} outcome
 * @property {number | null} rating_change
 * @property {string | null} unmatched
 * @property {number | null} open_for_ms
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 */

/** @typedef {{type: "inbox", unread: number}} Unread */

/**
 * @typedef {object} LeaderboardMessage
 * @property {"listening" | "changed"} type
 * @property {number} [spread_ms]
 */

/** @typedef {{type: "watchers", count: number} | {type: "refused", message: string}} Notice */
/** @typedef {State | ErrorMessage | Hint | Race | Duel | Unread | LeaderboardMessage | Notice} Message */

/**
 * @typedef {{type: "move", move: string, autoplay: boolean | "all"}
 *   | {type: "undo", count?: number}
 *   | {type: "redo" | "restart" | "finish" | "resign" | "pause" | "resume" | "hint"}} Command
 */

/** @typedef {{command: Command, madeAt: number}} TimedCommand A command, and when it was made. */

export const MAX_COMMANDS = 20_000;

/**
 * Returns whether the refused command should be sent again.
 * @param {ErrorMessage} error
 */
export const isTemporary = ({ code }) => code === "unavailable" || code === "rate_limited";

/**
 * Counts the commands that a player would miss, which pauses and hints are not.
 * @param {readonly TimedCommand[]} commands
 */
export const countMoves = (commands) => commands.filter(isMove).length;

/** @param {TimedCommand} timed */
export const isMove = ({ command }) => !["pause", "resume", "hint"].includes(command.type);
