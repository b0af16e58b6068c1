/**
 * `SharedController`, which plays one seat of a game that other seats play too.
 *
 * It sends one command at a time. One that was made on top of a lost command has then never left
 * the browser, and cannot be stored at a `seq` that means other cards.
 */

/** @import {Transport} from "../play/controller.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Command, ErrorMessage, Message, State} from "../play/protocol.js" */
/** @import {Pending} from "../play/queue.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
import { gettext } from "../i18n.js";
import { Controller, REPLY_TIMEOUT_MS } from "../play/controller.js";
import { agrees, hasSameCards, predict, stepBack } from "../play/game.js";
import { isMove } from "../play/protocol.js";
import { Refusal, attempt } from "../rules/refusal.js";
import { parseMove } from "../rules/rules.js";
import { Signal } from "../signal.js";

/**
 * @typedef {object} Act What the server has stored, from any seat.
 * @property {NonNullable<State["last"]>} last The last command.
 * @property {Game} before
 * @property {Game} game
 * @property {boolean} isSeveral Other commands came before the last, unseen.
 * @property {boolean} wasForeseen This seat had given the same command.
 * @property {Command | undefined} lost This seat's command, which came too late and was taken back.
 */

// Translators: The "signal" is the connection to the network.
export const WAITING = gettext("The table is waiting for a signal, and takes no move until then.");
const NOT_STORED = gettext("The server could not store that just now. Try again.");
// With no answer for this long, the signal is taken to be gone.
export const LATE_MS = 2000;

export class SharedController extends Controller {
  /** @type {Signal<Act>} It follows any `changed` that the act caused. */
  acted = new Signal();
  /** @type {Signal<{seat: number, position: Position, move: Move}>} The last move, which this page did not see. */
  returned = new Signal();
  /** @type {Signal} `isWaiting` may have changed. */
  waited = new Signal();
  /** @type {(command: Command) => boolean} Returns whether the page has taken the command for something else. */
  divert = () => false;

  /** @type {Pending | null} The command that is owed an answer. */
  #sent = null;
  #isLate = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {State} state
   * @param {Transport} connection
   */
  constructor(state, connection) {
    super(state, connection);
    /** The first `seq` at which the stored cards lay as they do now. A hint takes a `seq`, and moves none. */
    this.cardsSince = state.seq;
    connection.statusChanged.listen((status) => {
      if (status !== "online") {
        this.#stopAwaiting();
        this.queue.dropHints();
      }
      this.waited.emit();
    });
  }

  get isWaiting() {
    return this.connection.status !== "online" || this.#isLate;
  }

  /**
   * Applies `command` at once and sends it in its turn. With no signal, it refuses.
   * @override
   * @param {Command} command
   */
  send(command) {
    if (!this.isWaiting && this.divert(command)) return false;
    const before = this.game;
    const pending = this.isWaiting ? WAITING : this.veto(command) || attempt(() => this.queue.push(command));
    if (typeof pending === "string" || pending instanceof Refusal) {
      this.refused.emit(typeof pending === "string" ? pending : pending.message);
      return false;
    }
    this.sendQueue();
    this.changed.emit({ before, game: this.game, command });
    return true;
  }

  /**
   * Sends the oldest unconfirmed command, unless an answer is owed.
   * @protected
   * @override
   */
  sendQueue() {
    const [next] = this.queue.pending;
    if (!next || this.#sent || this.connection.status !== "online") return;
    this.#sent = next;
    this.connection.send({ ...next.command, seq: next.after.seq });
    this.#timer = setTimeout(() => {
      this.#timer = setTimeout(() => this.connection.open(), REPLY_TIMEOUT_MS - LATE_MS);
      this.#isLate = true;
      this.waited.emit();
    }, LATE_MS);
  }

  /**
   * @protected
   * @override
   * @param {Message} message
   */
  receive(message) {
    if (message.type === "hint") this.hinted.emit(message);
    else if (message.type === "refused") this.#takeBack(() => this.queue.drop());
    else if (message.type === "error") this.#takeError(message);
    else if (message.type === "state") {
      if (message.ack !== null) this.#stopAwaiting();
      this.#take(message);
    }
    this.sendQueue();
  }

  #stopAwaiting() {
    clearTimeout(this.#timer);
    const wasLate = this.#isLate;
    [this.#sent, this.#isLate] = [null, false];
    if (wasLate) this.waited.emit();
  }

  /** @param {ErrorMessage} error */
  #takeError({ state, code, message }) {
    const sent = this.#sent;
    this.#stopAwaiting();
    this.#take(state);
    // After a clash, the other seat's command has already decided what becomes of ours.
    if (this.queue.pending[0] !== sent) return;
    this.#takeBack(() => (isMove(sent) ? this.queue.drop() : this.queue.dropHints()));
    // The server's own sentence promises a resend, which here could clash.
    this.refused.emit(code === "unavailable" && isMove(sent) ? NOT_STORED : message);
  }

  /** @param {() => unknown} drop Takes commands out of the queue. */
  #takeBack(drop) {
    const before = this.game;
    drop();
    this.changed.emit({ before, game: this.game, command: null });
  }

  /**
   * Takes a state from the server. Unconfirmed commands stay only if it has the cards that they were made for.
   * @param {State} state
   */
  #take(state) {
    const { queue } = this;
    const [before, shown, waiting] = [queue.confirmed, this.game, [...queue.pending]];
    const [stepped, isFirst] = [stepTo(state, before), this.state.last === undefined];
    const history = state.history ?? stepped?.history;
    if (!history) return this.connection.open(); // an opening state has it
    const { foreseen, lost } = queue.reconcile({ ...state, history });
    this.state = state;
    if (!hasSameCards(before, state)) this.cardsSince = state.seq;

    const command = stepped && stepped !== before ? (state.last ?? null) : null;
    const game = stepped ?? queue.confirmed;
    const isSame = hasSameCards(before, state) && before.status === state.status;
    if (!foreseen && !isSame && !queue.pending.length) {
      this.changed.emit({ before, game, command, byOthers: true });
    } else if (!foreseen && !waiting.every(isMove)) {
      // Another seat's hint leaves all as it was, but here it has displaced a hint of ours.
      this.changed.emit({ before: shown, game: this.game, command: null, byOthers: true });
    }
    if (state.last && !isSame) {
      const first = lost ? waiting.filter(isMove).at(-lost)?.command : undefined;
      this.acted.emit({ last: state.last, before, game, isSeveral: !stepped, wasForeseen: foreseen, lost: first });
    }
    if ((isFirst || !stepped) && state.last?.type === "move" && game.status === "playing") {
      const { position } = stepBack(game, 1);
      this.returned.emit({ seat: state.last.seat, position, move: parseMove(state.last.move) });
    }
    this.confirmed.emit(state);
  }
}

/**
 * Returns the game that `state` describes, if at most its last command lies between the two.
 * @type {(state: State, before: Game) => Game | undefined}
 */
function stepTo(state, before) {
  const { last } = state;
  const game = last && state.seq === before.seq + 1 ? attempt(() => predict(before, last)) : before;
  return game instanceof Refusal || !agrees(game, state) ? undefined : game;
}
