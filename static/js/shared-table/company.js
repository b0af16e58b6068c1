/** `Company`: who is at the table, and their gestures. It is the browser's end of the table's socket. */

/** @import {Transport} from "../play/controller.js" */
import { gettext } from "../i18n.js";
import { Signal } from "../signal.js";

/** @typedef {{seat: number, name: string, initial: string, present: boolean, colour: number}} Seat */
/**
 * @typedef {object} Seats
 * @property {string} id
 * @property {string} game The latest.
 * @property {"free" | "alternate" | "coach"} turns
 * @property {number | null} host
 * @property {Seat[]} seats
 * @property {number} you
 */
/**
 * @typedef {{type: "point", card: string | null}
 *   | {type: "suggest", move: string | null, seq?: number | null}
 *   | {type: "decline", from_seat: number}
 *   | {type: "react", reaction: string}} Gesture
 */
/** @typedef {({type: "table"} & Seats) | (Gesture & {seat: number}) | {type: "error", message: string}} TableMessage */

// The socket takes five messages a second.
export const GAP_MS = 250;

export class Company {
  /** @type {Signal<Seats>} With the table as it was before. */
  changed = new Signal();
  /** @type {Signal<Gesture & {seat: number}>} Another seat has made a gesture, or this one has pointed. */
  gestured = new Signal();
  /** @type {Signal<string>} A gesture of ours was refused, with this sentence. */
  refused = new Signal();

  #connection;
  /** @type {Map<number, Seat>} Also those who have left, whose moves can still be undone. */
  #known = new Map();
  /** @type {Map<string, Gesture>} The latest of each type. */
  #unsent = new Map();
  #isResting = false;

  /**
   * @param {Seats} table
   * @param {Transport} connection
   */
  constructor(table, connection) {
    this.table = table;
    this.#connection = connection;
    this.#take(table);
    connection.received.listen((received) => {
      const message = /** @type {TableMessage} */ (received);
      if (message.type === "table") this.#take(message);
      else if (message.type === "error") this.refused.emit(message.message);
      else if ("seat" in message) this.gestured.emit(message);
    });
  }

  get you() {
    return this.table.you;
  }

  get isAlone() {
    return this.table.seats.length < 2;
  }

  get isOnline() {
    return this.#connection.status === "online";
  }

  /**
   * Returns a seat, or a stand-in for one whose player this page has not met.
   * @type {(seat: number) => Seat}
   */
  seat(seat) {
    return this.#known.get(seat) ?? { seat, name: gettext("Another player"), initial: "?", present: false, colour: 0 };
  }

  /**
   * Sends a gesture to the other seats. One that comes too soon waits, and gives way to a later one of its type.
   * @param {Gesture} gesture
   */
  send(gesture) {
    this.#unsent.set(gesture.type, gesture);
    if (!this.#isResting) this.#sendNext();
  }

  /** Forgets a pointing that has not been sent yet. */
  stopPointing() {
    this.#unsent.delete("point");
  }

  #sendNext() {
    const [next] = this.#unsent.values();
    this.#isResting = Boolean(next);
    if (!next) return;
    this.#unsent.delete(next.type);
    this.#connection.send(next);
    setTimeout(() => this.#sendNext(), GAP_MS);
  }

  /** @param {Seats} table */
  #take(table) {
    const before = this.table;
    this.table = table;
    for (const seat of table.seats) this.#known.set(seat.seat, seat);
    this.changed.emit(before);
  }
}
