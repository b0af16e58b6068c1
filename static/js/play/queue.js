/** @import {Game} from "./game.js" */
/** @import {Command, State} from "./protocol.js" */
import { agrees, gameFrom, predict } from "./game.js";

/** The commands that the server has not confirmed, each with the game that it should lead to. */
export class CommandQueue {
  #confirmed;
  /** @type {{command: Command, after: Game}[]} */
  #pending = [];

  /** @param {State} state */
  constructor(state) {
    this.#confirmed = gameFrom(state);
  }

  /** The game as it will be once every command is accepted. */
  get game() {
    return this.#pending.at(-1)?.after ?? this.#confirmed;
  }

  /** The unconfirmed commands, oldest first, numbered for sending. */
  get messages() {
    return this.#pending.map(({ command, after }) => ({ ...command, seq: after.seq }));
  }

  /**
   * Queues `command` and returns it numbered, or throws the rules' refusal and changes nothing.
   * @param {Command} command
   */
  push(command) {
    const after = predict(this.game, command);
    this.#pending.push({ command, after });
    return { ...command, seq: after.seq };
  }

  /**
   * Confirms the commands that led to `state`. If the queue does not lead through it, the queue
   * is dropped, `state` is taken as it is, and the answer is false.
   * @param {State} state
   */
  reconcile(state) {
    const games = [this.#confirmed, ...this.#pending.map(({ after }) => after)];
    const reached = games.findIndex((game) => agrees(game, state));
    const foreseen = reached >= 0;
    this.#pending = foreseen ? this.#pending.slice(reached) : [];
    this.#confirmed = foreseen && !state.history ? games[reached] : gameFrom(state);
    return foreseen;
  }

  drop() {
    this.#pending = [];
  }

  /** Takes out the hints and renumbers the rest, which cannot depend on them. */
  dropHints() {
    const kept = this.#pending.filter(({ command }) => command.type !== "hint");
    this.drop();
    for (const { command } of kept) this.push(command);
  }
}
