/** A game's log as frames to step through, one card movement each. */

/** @import {Position} from "../rules/position.js" */
import { capitalised, counted } from "../format.js";
import { describeMove } from "../play/narration.js";
import { parseMove } from "../rules/moves.js";
import { play } from "../rules/rules.js";

/**
 * @typedef {object} Log What the history route answers.
 * @property {Position} start
 * @property {{type: string, played: string[], count: number, elapsed_ms: number}[]} commands
 */

/**
 * @typedef {object} Frame
 * @property {Position} position
 * @property {number} moves
 * @property {number} elapsedMs
 * @property {string} notation
 * @property {string} caption
 */

/**
 * @param {Log} log
 * @returns {{line: Frame[], everything: Frame[]}} The final line, and all play with its undos.
 */
export function timelines({ start, commands }) {
  /** @type {Frame[][]} The deal, then each step that has not been taken back. */
  const steps = [[{ position: start, moves: 0, elapsedMs: 0, notation: "deal", caption: "The deal" }]];
  const everything = [...steps[0]];
  const latest = () => steps[steps.length - 1].slice(-1)[0];

  for (const { type, played, count, elapsed_ms: elapsedMs } of commands) {
    if (count) {
      steps.length -= count;
      const caption = type === "restart" ? "Restart" : `Undo ${counted(count, "move")}`;
      everything.push({ ...latest(), elapsedMs, notation: type, caption });
    } else if (played.length) {
      const step = framesAfter({ ...latest(), elapsedMs }, played);
      steps.push(step);
      everything.push(...step);
    }
  }
  return { line: steps.flat(), everything };
}

/** @type {(frame: Frame, played: string[]) => Frame[]} */
export function framesAfter({ position, moves, elapsedMs }, played) {
  return played.map((notation) => {
    const move = parseMove(notation);
    const caption = capitalised(describeMove(position, move));
    position = play(position, move);
    return { position, moves: ++moves, elapsedMs, notation, caption };
  });
}
