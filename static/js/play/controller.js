/** One game in play. Views listen to it and send it commands; it knows nothing of the page. */

/** @import {Connection} from "./connection.js" */
/** @import {Game} from "./game.js" */
/** @import {Command, ErrorMessage, Hint, Message, State} from "./protocol.js" */
import { Refusal, attempt } from "../rules/refusal.js";
import { Signal } from "../signal.js";
import { isTemporary } from "./protocol.js";
import { CommandQueue } from "./queue.js";

/**
 * @typedef {object} Change
 * @property {Game} before
 * @property {Game} game
 * @property {Command | null} command Null when the server corrected the browser.
 */
/** @typedef {Pick<Connection, "received" | "statusChanged" | "status" | "open" | "send">} Link */

export const RESEND_DELAY_MS = 500;
// A connection can die without closing. Silence for this long after a command is taken for that.
export const REPLY_TIMEOUT_MS = 8000;
// A long queue goes in parts, or most of it would be refused as too fast, again and again.
export const RESENT_AT_ONCE = 25;

export class Controller {
  /** @type {Signal<Change>} What the player should see has changed. */
  changed = new Signal();
  /** @type {Signal<State>} A state has arrived. */
  confirmed = new Signal();
  /** @type {Signal<string>} A command was refused, here or by the server, with this sentence. */
  refused = new Signal();
  /** @type {Signal<Hint>} */
  hinted = new Signal();

  #link;
  #queue;
  #stateReceivedAt = performance.now();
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

  get elapsedMs() {
    const { elapsed_ms, clock_running } = this.state;
    return elapsed_ms + (clock_running ? performance.now() - this.#stateReceivedAt : 0);
  }

  /**
   * Applies `command` at once and sends it when possible.
   * @param {Command} command
   * @returns {boolean} Whether the rules allow it.
   */
  send(command) {
    if (this.#link.status === "taken-over") return false;
    const before = this.game;
    const message = attempt(() => this.#queue.push(command));
    if (message instanceof Refusal) {
      this.refused.emit(message.message);
      return false;
    }
    if (this.#link.status === "online" && !this.#error && !this.#hasUnsent) this.#transmit(message);
    this.changed.emit({ before, game: this.game, command });
    return true;
  }

  /** @param {object} message */
  #transmit(message) {
    this.#link.send(message);
    if (this.#repliesOwed++ === 0) this.#awaitReply();
  }

  #sendQueue() {
    clearTimeout(this.#timer);
    this.#error = null;
    this.#repliesOwed = 0;
    const { messages } = this.#queue;
    this.#hasUnsent = messages.length > RESENT_AT_ONCE;
    for (const message of messages.slice(0, RESENT_AT_ONCE)) this.#transmit(message);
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
    }
  }

  /**
   * @param {State} state
   * @param {{isReply: boolean}} options
   */
  #accept(state, { isReply }) {
    const before = this.game;
    const foreseen = this.#queue.reconcile(state);
    this.state = state;
    this.#stateReceivedAt = performance.now();
    let refusal = null;
    if (isReply) {
      this.#repliesOwed -= 1;
      this.#awaitReply();
      if (this.#error && !this.#repliesOwed) refusal = this.#recoverFrom(this.#error);
      if (this.#hasUnsent && !this.#error && !this.#repliesOwed) this.#sendQueue();
    }
    if (!foreseen || refusal) this.changed.emit({ before, game: this.game, command: null });
    if (refusal) this.refused.emit(refusal);
    this.confirmed.emit(state);
    // Only an opening state says what can be undone from a position that we did not foresee.
    if (!foreseen && !state.history) this.#link.open();
  }

  /**
   * @param {ErrorMessage} error
   * @returns {string | null} What to tell the player, if a command was given up.
   */
  #recoverFrom(error) {
    if (!isTemporary(error)) {
      this.#queue.drop();
      this.#error = null;
      return error.message;
    }
    // After an outage, every player's queue would otherwise come back at the same instant.
    this.#timer = setTimeout(() => this.#sendQueue(), RESEND_DELAY_MS * (0.5 + Math.random() / 2));
    // A busy solver must not hold up the moves that were made after asking it.
    if (this.#queue.messages[0]?.type !== "hint") return null;
    this.#queue.dropHints();
    return error.message;
  }
}
