/** @import {Game} from "./game.js" */
/** @import {Command, Made, State} from "./protocol.js" */
import { Refusal, attempt } from "../rules/refusal.js";
import { steadyNow } from "../steady-time.js";
import { agrees, gameFrom, hasSameCards, isOver, predict } from "./game.js";
import { countMoves, isMove } from "./protocol.js";

/** @typedef {Made & {after: Game}} Pending */

/** The commands that the server has not confirmed, each with the game that it should lead to. */
export class CommandQueue {
  /** @type {Pending[]} Oldest first. */
  pending = [];

  /** @param {State} state */
  constructor(state) {
    this.confirmed = gameFrom(state);
  }

  /** The game as it will be once every command is accepted. */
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
   * @param {readonly Made[]} made
   */
  pushAll(made) {
    const refused = made.findIndex(
      ({ command, madeAt }) => attempt(() => this.push(command, madeAt)) instanceof Refusal,
    );
    return refused < 0 ? 0 : countMoves(made.slice(refused));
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
    const lost = alike < 0 ? countMoves(notStoredIn(state, pending)) : this.#goOn(pending.slice(alike), last);
    return { foreseen, lost };
  }

  /**
   * Whether the cards of `state` are ones that the queue leads through.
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
    const kept = this.pending.filter(({ command }) => command.type !== "hint");
    if (kept.length === this.pending.length) return;
    this.drop();
    this.pushAll(kept);
  }

  /**
   * Another device has only looked at the game, which pauses it. That must not cost these moves.
   * @param {Pending[]} rest
   * @param {Game} last Where they led.
   */
  #goOn(rest, last) {
    const firstInPlay = rest.find(({ command }) => command.type !== "pause");
    if (!firstInPlay) return 0;
    if (this.game.status === "paused") this.push({ type: "resume" }, firstInPlay.madeAt);
    const lost = this.pushAll(rest.filter(isMove));
    if (last.status === "paused") attempt(() => this.push({ type: "pause" }));
    return lost;
  }
}

/**
 * The first few may have been stored, and their answers lost.
 * @type {(state: State, pending: Pending[]) => Pending[]}
 */
function notStoredIn({ history, seq }, pending) {
  /** @param {Pending} each */
  const isStored = ({ after }) =>
    after.seq < seq && after.history.done.every((step, at) => step.join() === history?.done[at]?.join());
  const first = history ? pending.findIndex((each) => !isStored(each)) : 0;
  return first < 0 ? [] : pending.slice(first);
}
