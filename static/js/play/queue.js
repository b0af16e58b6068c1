/** The queue of commands that the server has not confirmed, and the game's clock while they wait. */

/** @import {Game} from "./game.js" */
/** @import {Command, State, TimedCommand} from "./protocol.js" */
import { positionIn } from "../rules/position.js";
import { Refusal, attempt } from "../rules/refusal.js";
import { finishingLine } from "../rules/rules.js";
import { steadyNow } from "../time.js";
import { agrees, gameFrom, hasSameCards, isOver, predict } from "./game.js";
import { countMoves, isMove } from "./protocol.js";

/** @typedef {TimedCommand & {after: Game}} Pending */

/** The commands that the server has not confirmed, each with the game that it should lead to. */
export class CommandQueue {
  /** @type {Pending[]} Oldest first. */
  pending = [];

  /** @param {State} state */
  constructor(state) {
    this.confirmed = gameFrom(state);
  }

  /** Returns the game as it will be once every command is accepted. */
  get game() {
    return this.pending.at(-1)?.after ?? this.confirmed;
  }

  /**
   * Queues `command`, or throws the rules' refusal and changes nothing.
   * @param {Command} command
   * @returns {Pending}
   */
  push(command, madeAt = steadyNow()) {
    const pending = { command, madeAt, after: predict(this.game, command) };
    this.pending.push(pending);
    return pending;
  }

  /**
   * Queues as many as the rules allow, and returns how many moves that leaves out.
   * @param {readonly TimedCommand[]} commands
   */
  pushAll(commands) {
    const refused = commands.findIndex(
      ({ command, madeAt }) => attempt(() => this.push(command, madeAt)) instanceof Refusal,
    );
    return refused < 0 ? 0 : countMoves(commands.slice(refused));
  }

  /**
   * Confirms the commands that led to `state`. If the queue does not lead through it, `state` is
   * taken as it is, and the moves that cannot follow it are lost.
   * @param {State} state
   * @returns {{foreseen: boolean, lost: number}}
   */
  reconcile(state) {
    const { pending, game: last } = this;
    const games = [this.confirmed, ...pending.map(({ after }) => after)];
    const reached = games.findIndex((game) => agrees(game, state));
    const foreseen = reached >= 0;
    this.pending = foreseen ? pending.slice(reached) : [];
    this.confirmed = foreseen && !state.history ? games[reached] : gameFrom(state);
    if (foreseen) return { foreseen, lost: 0 };
    const mayGoOn = state.history && !isOver(state);
    const alike = mayGoOn ? games.findIndex((game) => hasSameCards(game, state)) : -1;
    const lost = alike < 0 ? countMoves(notStoredIn(state, pending)) : this.#requeue(pending.slice(alike), last);
    return { foreseen, lost };
  }

  /**
   * Returns whether the cards of `state` are ones that the queue leads through.
   * @param {State} state
   */
  passesThrough(state) {
    return hasSameCards(this.confirmed, state) || this.pending.some(({ after }) => hasSameCards(after, state));
  }

  /** Empties the queue, and returns how many moves were in it. */
  drop() {
    return countMoves(this.pending.splice(0));
  }

  /** Takes out the hints and renumbers the rest, which cannot depend on them. */
  dropHints() {
    const others = this.pending.filter(({ command }) => command.type !== "hint");
    if (others.length === this.pending.length) return;
    this.drop();
    this.pushAll(others);
  }

  /**
   * Queues moves again after another device has only looked at the game, which pauses it.
   * Returns how many are lost.
   * @param {Pending[]} rest
   * @param {Game} last Where they led.
   */
  #requeue(rest, last) {
    const firstInPlay = rest.find(({ command }) => command.type !== "pause");
    if (!firstInPlay) return 0;
    if (this.game.status === "paused") this.push({ type: "resume" }, firstInPlay.madeAt);
    const lost = this.pushAll(rest.filter(isMove));
    if (last.status === "paused") attempt(() => this.push({ type: "pause" }));
    return lost;
  }
}

/**
 * Returns the pending commands that the server did not store. The first few may only have lost their answers.
 * @type {(state: State, pending: Pending[]) => Pending[]}
 */
function notStoredIn({ history, seq }, pending) {
  /** @param {Pending} command */
  const isStored = ({ after }) =>
    after.seq < seq && after.history.done.every((step, at) => step.join() === history?.done[at]?.join());
  const first = history ? pending.findIndex((command) => !isStored(command)) : 0;
  return first < 0 ? [] : pending.slice(first);
}

/**
 * Estimates the server's clock. A pause or a win stops it only on arrival, but a resume is dated back.
 * @type {(state: State, heardAt: number, pending: readonly Pending[], now: number) => number}
 */
export function serverClock(state, heardAt, pending, now) {
  const resume = state.status === "paused" && pending.find(({ command }) => command.type === "resume");
  const hasResumed = resume && !finishingLine(positionIn(state));
  const runsSince = state.clock_running ? heardAt : hasResumed ? resume.madeAt : now;
  return state.elapsed_ms + Math.max(now - runsSince, 0);
}

/**
 * Returns the time of a game that was dealt offline, where each command counts from when it was made.
 * @type {(dealtAt: number, commands: readonly Pending[], now: number) => number}
 */
export function offlineClock(dealtAt, commands, now) {
  const stops = commands.findLastIndex(({ after }) => !isOver(after) && !finishingLine(after.position)) + 1;
  let [elapsed, since, isRunning] = [0, dealtAt, true];
  for (const { after, madeAt } of commands.slice(0, stops)) {
    if (isRunning) elapsed += Math.max(madeAt - since, 0);
    since = madeAt;
    isRunning = after.status === "playing";
  }
  return elapsed + (isRunning ? Math.max((commands[stops]?.madeAt ?? now) - since, 0) : 0);
}
