/**
 * `Controller`, which plays one game ahead of the server and reconciles it with the server's answers.
 * Views listen to it and send it commands; it knows nothing of the page.
 */

/** @import {Connection} from "./connection.js" */
/** @import {Game} from "./game.js" */
/** @import {Command, ErrorMessage, Hint, Message, State, TimedCommand} from "./protocol.js" */
/** @import {Pending} from "./queue.js" */
import { gettext } from "../i18n.js";
import { Refusal, attempt } from "../rules/refusal.js";
import { Signal } from "../signal.js";
import { deviceAheadMs, steadyNow } from "../time.js";
import { isOver } from "./game.js";
import { describeLoss } from "./narration.js";
import { countMoves, isTemporary } from "./protocol.js";
import { CommandQueue, offlineClock, serverClock } from "./queue.js";

/**
 * @typedef {object} Change
 * @property {Game} before
 * @property {Game} game
 * @property {Command | null} command Null when the server corrected the browser.
 * @property {boolean} [byOthers] Another seat made it, at a shared table.
 */
/**
 * @typedef {object} Snapshot All that another page needs to carry on. It is stored. Its times are the device's.
 * @property {State | null} state With its history. Null once its cards have been wiped.
 * @property {number} seq That of `state`.
 * @property {number} heardAt When `state` came, or the game was dealt offline.
 * @property {TimedCommand[]} unanswered
 */
/** @typedef {Pick<Connection, "received" | "statusChanged" | "status" | "open" | "send">} Transport */

export const RESEND_DELAY_MS = 500;
// A connection can die without closing. Silence for this long after a command is taken for that.
export const REPLY_TIMEOUT_MS = 8000;
// A long queue goes in parts, or most of it would be refused as too fast, again and again.
export const RESENT_AT_ONCE = 25;
// A resume that has waited for longer than this says so, and the server dates it back.
const LATE_MS = 1000;

/** @type {(commands: readonly TimedCommand[], ms: number) => TimedCommand[]} */
const shifted = (commands, ms) => commands.map(({ command, madeAt }) => ({ command, madeAt: madeAt + ms }));

export class Controller {
  /** @type {Signal<Change>} What the player should see has changed. */
  changed = new Signal();
  /** @type {Signal<State>} A state has arrived. */
  confirmed = new Signal();
  /** @type {Signal<string>} A command was refused, here or by the server, with this sentence. */
  refused = new Signal();
  /** @type {Signal<string>} Moves that were shown will never be stored. It says how many, and why. */
  lost = new Signal();
  /** @type {Signal<Hint>} */
  hinted = new Signal();
  /** @type {(command: Command) => string} Returns why the page refuses a command just now, or "". */
  veto = () => "";
  /** @type {(type: Command["type"]) => boolean} Returns whether such a command is this player's to give. */
  allows = () => true;

  #heardAt = steadyNow();
  #repliesOwed = 0;
  #hasUnsent = false;
  /** @type {ErrorMessage | null} The first error of a batch. Nothing is sent until it is settled. */
  #error = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} Waits for a reply, or else to resend. */
  #timer;

  /**
   * @param {State} state
   * @param {Transport} connection
   */
  constructor(state, connection) {
    /** The latest state from the server. `game` runs ahead of it. */
    this.state = state;
    /** @protected */
    this.queue = new CommandQueue(state);
    /** @protected */
    this.connection = connection;
    connection.received.listen((message) => this.receive(message));
    connection.statusChanged.listen((status) =>
      status === "online" ? this.sendQueue() : clearTimeout(this.#timer),
    );
  }

  get game() {
    return this.queue.game;
  }

  /** Returns whether the server has confirmed everything that the player has done. */
  get isSaved() {
    return this.game.seq === this.state.seq;
  }

  get unsentMoves() {
    return countMoves(this.queue.pending);
  }

  /** Returns whether the game was dealt offline, and the server has yet to hear of it. */
  get isLocal() {
    return !this.state.id;
  }

  /** Returns whether there is a result. Only in a game that was dealt offline is the browser's word enough. */
  get hasEnded() {
    return isOver(this.isLocal ? this.game : this.state);
  }

  get elapsedMs() {
    const { pending } = this.queue;
    const now = steadyNow();
    if (this.isLocal) return offlineClock(this.#heardAt, pending, now);
    return serverClock(this.state, this.#heardAt, pending, now);
  }

  /** @returns {Snapshot} */
  get snapshot() {
    const { confirmed, pending } = this.queue;
    const state = { ...this.state, history: confirmed.history };
    const ahead = deviceAheadMs();
    return { state, seq: state.seq, heardAt: this.#heardAt + ahead, unanswered: shifted(pending, ahead) };
  }

  /**
   * Returns whether someone has played on to `state`, so that no unsent move can follow it.
   * @param {State} state
   */
  isOvertakenBy(state) {
    return !isOver(state) && !this.queue.passesThrough(state);
  }

  /**
   * Carries on from where another page left off. Call it while the connection is not online.
   * @param {Snapshot} snapshot
   * @param {State} [fresh] An opening state that has just come from the server.
   */
  restore({ state, seq, heardAt, unanswered }, fresh) {
    const [before, start] = [this.game, state ?? (fresh?.seq === seq ? fresh : null)];
    if (!start) return this.#reportLoss(countMoves(unanswered));
    this.state = start;
    this.#heardAt = heardAt - deviceAheadMs();
    this.queue = new CommandQueue(start);
    const refused = this.queue.pushAll(shifted(unanswered, -deviceAheadMs()));
    // Translators: "Them" is moves that were made with no connection.
    this.#reportLoss(refused, gettext("The rules no longer allow them."));
    if (fresh && fresh.seq >= seq) this.#accept(fresh, { isReply: false });
    this.changed.emit({ before, game: this.game, command: null });
  }

  /**
   * Applies `command` at once and sends it when possible.
   * @param {Command} command
   * @returns {boolean} Whether the rules allow it.
   */
  send(command) {
    if (["taken-over", "refused"].includes(this.connection.status)) return false;
    const before = this.game;
    const pending = this.veto(command) || attempt(() => this.queue.push(command));
    if (typeof pending === "string" || pending instanceof Refusal) {
      this.refused.emit(typeof pending === "string" ? pending : pending.message);
      return false;
    }
    if (this.connection.status === "online" && !this.#error && !this.#hasUnsent) this.#transmit(pending);
    this.changed.emit({ before, game: this.game, command });
    return true;
  }

  /** @param {Pending} pending */
  #transmit({ command, madeAt, after }) {
    const ago_ms = steadyNow() - madeAt;
    const isLate = command.type === "resume" && ago_ms > LATE_MS;
    this.connection.send({ ...command, seq: after.seq, ...(isLate && { ago_ms }) });
    if (this.#repliesOwed++ === 0) this.#awaitReply();
  }

  /**
   * Sends the unconfirmed commands again, from the oldest.
   * @protected
   */
  sendQueue() {
    clearTimeout(this.#timer);
    this.#error = null;
    this.#repliesOwed = 0;
    const { pending } = this.queue;
    this.#hasUnsent = pending.length > RESENT_AT_ONCE;
    for (const command of pending.slice(0, RESENT_AT_ONCE)) this.#transmit(command);
  }

  /** Reconnects if a reply is owed and none comes in time. */
  #awaitReply() {
    clearTimeout(this.#timer);
    if (this.#repliesOwed) this.#timer = setTimeout(() => this.connection.open(), REPLY_TIMEOUT_MS);
  }

  /**
   * @protected
   * @param {Message} message
   */
  receive(message) {
    if (message.type === "hint") {
      this.hinted.emit(message);
    } else if (message.type === "error") {
      this.#error ??= message;
      this.#accept(message.state, { isReply: true });
    } else if (message.type === "state") {
      this.#accept(message, { isReply: message.ack !== null });
    } else if (message.type === "refused") {
      const before = this.game;
      this.#reportLoss(this.queue.drop(), message.message);
      this.changed.emit({ before, game: this.game, command: null });
    }
  }

  /**
   * Takes a state from the server: confirms the commands that led to it, and reports any that are lost.
   * @param {State} state
   * @param {{isReply: boolean}} options
   */
  #accept(state, { isReply }) {
    const before = this.game;
    const { foreseen, lost } = this.queue.reconcile(state);
    this.state = state;
    this.#heardAt = steadyNow();
    // A hint that never arrived must not cost the rank now, when its player has given up on it.
    if (state.history) this.queue.dropHints();
    let [refusal, dropped] = ["", 0];
    if (isReply) {
      this.#repliesOwed -= 1;
      this.#awaitReply();
      if (this.#error && !this.#repliesOwed) [refusal, dropped] = this.#recoverFrom(this.#error);
      if (this.#hasUnsent && !this.#error && !this.#repliesOwed) this.sendQueue();
    }
    if (!foreseen || refusal) this.changed.emit({ before, game: this.game, command: null });
    if (lost) this.#reportLoss(lost);
    else if (dropped) this.#reportLoss(dropped, refusal);
    else if (refusal) this.refused.emit(refusal);
    this.confirmed.emit(state);
    // Only an opening state says what can be undone from a position that we did not foresee.
    if (!foreseen && !state.history && this.connection.status === "online") this.connection.open();
  }

  /**
   * Drops the queue after a refusal, or plans to resend it after a temporary error.
   * @param {ErrorMessage} error
   * @returns {[string, number]} Why a command was given up, if one was, and the moves that went too.
   */
  #recoverFrom(error) {
    if (!isTemporary(error)) {
      this.#error = null;
      return [error.message, this.queue.drop()];
    }
    // After an outage, every player's queue would otherwise come back at the same instant.
    this.#timer = setTimeout(() => this.sendQueue(), RESEND_DELAY_MS * (0.5 + Math.random() / 2));
    // A busy solver must not hold up the moves that were made after asking it.
    if (this.queue.pending[0]?.command.type !== "hint") return ["", 0];
    this.queue.dropHints();
    return [error.message, 0];
  }

  /** @type {(moves: number, why?: string) => void} */
  #reportLoss(moves, why) {
    if (moves) this.lost.emit(describeLoss(moves, this.state, why));
  }
}
