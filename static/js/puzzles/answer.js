/** The answer, played out on the board a step at a time. The game itself stays as it is. */

/** @import {Board} from "../board/board.js" */
/** @import {Position} from "../rules/position.js" */
import { endFlourishes } from "../board/flourishes.js";
import { capitalised } from "../format.js";
import { describeMove } from "../play/narration.js";
import { parseMove } from "../rules/moves.js";
import { play, positionsAlong } from "../rules/rules.js";

/** @typedef {{line: string, purpose: string}} Step */

const POINTING_MS = 1800;
const RESTING_MS = 1400;

let latestShowing = 0;

/**
 * A second call takes over from the first.
 * @param {Board} board
 * @param {Position} start
 * @param {{steps: Step[], reason: string}} answer
 * @param {(heading: string, words: string) => void} say
 */
export async function playOut(board, start, { steps, reason }, say) {
  const showing = ++latestShowing;
  /** @type {(ms: number) => Promise<boolean>} */
  const isStillOnAfter = (ms) => new Promise((resolve) => setTimeout(() => resolve(showing === latestShowing), ms));
  let [position, first] = [start, ""];
  endFlourishes(board);
  for (const [index, { line, purpose }] of steps.entries()) {
    const moves = line.split(" ").map(parseMove);
    const words = capitalised(describeMove(position, moves[0]));
    first ||= words;
    board.show(position);
    board.markMove(position, moves[0]);
    say(`The answer: step ${index + 1} of ${steps.length}`, `${words}. It ${purpose}.`);
    if (!(await isStillOnAfter(POINTING_MS))) return;
    board.mark("hinted", []);
    board.show(...positionsAlong(position, moves));
    position = moves.reduce(play, position);
    if (!(await isStillOnAfter(RESTING_MS))) return;
  }
  say("The answer", `${first}${steps.length > 1 ? ", first" : ""}. ${reason}`);
}
