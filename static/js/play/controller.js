/** One game in play. Views listen to it and send it commands; it knows nothing of the page. */

/** @import {Connection} from "./connection.js" */
/** @import {Game} from "./game.js" */
/** @import {Command, ErrorMessage, Hint, Made, Message, State} from "./protocol.js" */
/** @import {Pending} from "./queue.js" */
import { Refusal, attempt } from "../rules/refusal.js";
import { Signal } from "../signal.js";
import { deviceAheadMs, steadyNow } from "../steady-time.js";
import { offlineClock, serverClock } from "./clock.js";
import { isOver } from "./game.js";
import { describeLoss } from "./narration.js";
import { countMoves, isTemporary } from "./protocol.js";
import { CommandQueue } from "./queue.js";

/**
 * @typedef {object} Change
 * @property {Game} before
 * @property {Game} game
 * @property {Command | null} command Null when the server corrected the browser.
 */
/**
 * @typedef {object} Memory All that another page needs to carry on. Its times are the device's.
 * @property {State | null} state With its history. Null once its cards have been wiped.
 * @property {number} seq That of `state`.
 * @property {number} heardAt When `state` came, or the game was dealt offline.
 * @property {Made[]} unanswered
 */
/** @typedef {Pick<Connection, "received" | "statusChanged" | "status" | "open" | "send">} Link */

export const RESEND_DELAY_MS = 500;
// A connection can die without closing. Silence for this long after a command is taken for that.
export const REPLY_TIMEOUT_MS = 8000;
// A long queue goes in parts, or most of it would be refused as too fast, again and again.
export const RESENT_AT_ONCE = 25;
// A resume that has waited for longer than this says so, and the server dates it back.
const LATE_MS = 1000;

/** @type {(made: readonly Made[], ms: number) => Made[]} */
const shifted = (made, ms) => made.map(({ command, madeAt }) => ({ command, madeAt: madeAt + ms }));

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
  /** @type {(command: Command) => string} Why the page will not have a command just now, or "". */
  objection = () => "";

  #link;
  #queue;
  #heardAt = steadyNow();
  #repliesOwed = 0;
  #hasUnsent = false;
  /** @type {ErrorMessage | null} The first error of a batch. Nothing is sent until it is settled. */
  #error = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} Waits for a reply, or else to resend. */
  #timer;

  /**
   * @param {State} state
   * @param {Link} link
   */
  constructor(state, link) {
    /** The latest state from the server. `game` runs ahead of it. */
    this.state = state;
    this.#queue = new CommandQueue(state);
    this.#link = link;
    link.received.listen((message) => this.#receive(message));
    link.statusChanged.listen((status) =>
      status === "online" ? this.#sendQueue() : clearTimeout(this.#timer),
    );
  }

  get game() {
    return this.#queue.game;
  }

  /** Whether the server has confirmed everything that the player has done. */
  get isSaved() {
    return this.game.seq === this.state.seq;
  }

  get unsentMoves() {
    return countMoves(this.#queue.pending);
  }

  /** Whether the game was dealt offline, and the server has yet to hear of it. */
  get isLocal() {
    return !this.state.id;
  }

  /** Whether there is a result. Only in a game that was dealt offline is the browser's word enough. */
  get hasEnded() {
    return isOver(this.isLocal ? this.game : this.state);
  }

  get elapsedMs() {
    const [{ pending }, now] = [this.#queue, steadyNow()];
    if (this.isLocal) return offlineClock(this.#heardAt, pending, now);
    return serverClock(this.state, this.#heardAt, pending, now);
  }

  /** @returns {Memory} */
  get memory() {
    const { confirmed, pending } = this.#queue;
    const state = { ...this.state, history: confirmed.history };
    const ahead = deviceAheadMs();
    return { state, seq: state.seq, heardAt: this.#heardAt + ahead, unanswered: shifted(pending, ahead) };
  }

  /**
   * Whether someone has played on to `state`, so that no unsent move can follow it.
   * @param {State} state
   */
  isOvertakenBy(state) {
    return !isOver(state) && !this.#queue.passesThrough(state);
  }

  /**
   * Carries on from where another page left off. Call it while the link is not online.
   * @param {Memory} memory
   * @param {State} [fresh] An opening state that has just come from the server.
   */
  takeUp({ state, seq, heardAt, unanswered }, fresh) {
    const [before, start] = [this.game, state ?? (fresh?.seq === seq ? fresh : null)];
    if (!start) return this.#tellOfLoss(countMoves(unanswered));
    [this.state, this.#heardAt, this.#queue] = [start, heardAt - deviceAheadMs(), new CommandQueue(start)];
    this.#tellOfLoss(this.#queue.pushAll(shifted(unanswered, -deviceAheadMs())), "The rules no longer allow them.");
    if (fresh && fresh.seq >= seq) this.#accept(fresh, { isReply: false });
    this.changed.emit({ before, game: this.game, command: null });
  }

  /**
   * Applies `command` at once and sends it when possible.
   * @param {Command} command
   * @returns {boolean} Whether the rules allow it.
   */
  send(command) {
    if (["taken-over", "refused"].includes(this.#link.status)) return false;
    const before = this.game;
    const pending = this.objection(command) || attempt(() => this.#queue.push(command));
    if (typeof pending === "string" || pending instanceof Refusal) {
      this.refused.emit(typeof pending === "string" ? pending : pending.message);
      return false;
    }
    if (this.#link.status === "online" && !this.#error && !this.#hasUnsent) this.#transmit(pending);
    this.changed.emit({ before, game: this.game, command });
    return true;
  }

  /** @param {Pending} pending */
  #transmit({ command, madeAt, after }) {
    const ago_ms = steadyNow() - madeAt;
    const isLate = command.type === "resume" && ago_ms > LATE_MS;
    this.#link.send({ ...command, seq: after.seq, ...(isLate && { ago_ms }) });
    if (this.#repliesOwed++ === 0) this.#awaitReply();
  }

  #sendQueue() {
    clearTimeout(this.#timer);
    this.#error = null;
    this.#repliesOwed = 0;
    const { pending } = this.#queue;
    this.#hasUnsent = pending.length > RESENT_AT_ONCE;
    for (const each of pending.slice(0, RESENT_AT_ONCE)) this.#transmit(each);
  }

  #awaitReply() {
    clearTimeout(this.#timer);
    if (this.#repliesOwed) this.#timer = setTimeout(() => this.#link.open(), REPLY_TIMEOUT_MS);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "hint") {
      this.hinted.emit(message);
    } else if (message.type === "error") {
      this.#error ??= message;
      this.#accept(message.state, { isReply: true });
    } else if (message.type === "state") {
      this.#accept(message, { isReply: message.ack !== null });
    } else if (message.type === "refused") {
      const before = this.game;
      this.#tellOfLoss(this.#queue.drop(), message.message);
      this.changed.emit({ before, game: this.game, command: null });
    }
  }

  /**
   * @param {State} state
   * @param {{isReply: boolean}} options
   */
  #accept(state, { isReply }) {
    const before = this.game;
    const { foreseen, lost } = this.#queue.reconcile(state);
    [this.state, this.#heardAt] = [state, steadyNow()];
    // A hint that never arrived must not cost the rank now, when its player has given up on it.
    if (state.history) this.#queue.dropHints();
    let [refusal, dropped] = ["", 0];
    if (isReply) {
      this.#repliesOwed -= 1;
      this.#awaitReply();
      if (this.#error && !this.#repliesOwed) [refusal, dropped] = this.#recoverFrom(this.#error);
      if (this.#hasUnsent && !this.#error && !this.#repliesOwed) this.#sendQueue();
    }
    if (!foreseen || refusal) this.changed.emit({ before, game: this.game, command: null });
    if (lost) this.#tellOfLoss(lost);
    else if (dropped) this.#tellOfLoss(dropped, refusal);
    else if (refusal) this.refused.emit(refusal);
    this.confirmed.emit(state);
    // Only an opening state says what can be undone from a position that we did not foresee.
    if (!foreseen && !state.history && this.#link.status === "online") this.#link.open();
  }

  /**
   * @param {ErrorMessage} error
   * @returns {[string, number]} Why a command was given up, if one was, and the moves that went too.
   */
  #recoverFrom(error) {
    if (!isTemporary(error)) {
      this.#error = null;
      return [error.message, this.#queue.drop()];
    }
    // After an outage, every player's queue would otherwise come back at the same instant.
    this.#timer = setTimeout(() => this.#sendQueue(), RESEND_DELAY_MS * (0.5 + Math.random() / 2));
    // A busy solver must not hold up the moves that were made after asking it.
    if (this.#queue.pending[0]?.command.type !== "hint") return ["", 0];
    this.#queue.dropHints();
    return [error.message, 0];
  }

  /** @type {(moves: number, why?: string) => void} */
  #tellOfLoss(moves, why) {
    if (moves) this.lost.emit(describeLoss(moves, this.state, why));
  }
}
