/** The time that a game will be scored with, as far as the browser can tell. */

/** @import {State} from "./protocol.js" */
/** @import {Pending} from "./queue.js" */
import { finishingLine } from "../rules/autoplay.js";
import { positionIn } from "../rules/position.js";
import { isOver } from "./game.js";

/**
 * The server's clock. A pause or a win stops it only on arrival, but a resume is dated back.
 * @type {(state: State, heardAt: number, pending: readonly Pending[], now: number) => number}
 */
export function serverClock(state, heardAt, pending, now) {
  const resume = state.status === "paused" && pending.find(({ command }) => command.type === "resume");
  const hasResumed = resume && !finishingLine(positionIn(state));
  const runsSince = state.clock_running ? heardAt : hasResumed ? resume.madeAt : now;
  return state.elapsed_ms + Math.max(now - runsSince, 0);
}

/**
 * The clock of a game that was dealt offline, where each command counts from when it was made.
 * @type {(dealtAt: number, made: readonly Pending[], now: number) => number}
 */
export function offlineClock(dealtAt, made, now) {
  const stops = made.findLastIndex(({ after }) => !isOver(after) && !finishingLine(after.position)) + 1;
  let [elapsed, since, isRunning] = [0, dealtAt, true];
  for (const { after, madeAt } of made.slice(0, stops)) {
    if (isRunning) elapsed += Math.max(madeAt - since, 0);
    [since, isRunning] = [madeAt, after.status === "playing"];
  }
  return elapsed + (isRunning ? Math.max((made[stops]?.madeAt ?? now) - since, 0) : 0);
}
