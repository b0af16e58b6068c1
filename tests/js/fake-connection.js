/** A connection whose other end is the test. */

/** @import {ConnectionStatus} from "../../static/js/play/connection.js" */
/** @import {Message, State} from "../../static/js/play/protocol.js" */
/** @import {Position} from "../../static/js/rules/position.js" */
import { Signal } from "../../static/js/signal.js";

export class FakeConnection {
  /** @type {Signal<Message>} */
  received = new Signal();
  /** @type {Signal<ConnectionStatus>} */
  statusChanged = new Signal();
  /** @type {ConnectionStatus} */
  status = "online";
  /** @type {string[]} */
  sent = [];

  /** @param {Position} start Of its game. */
  constructor(start) {
    this.start = start;
  }

  open() {
    this.become("connecting");
  }

  /** @param {{seq?: number, type?: string, move?: string, ago_ms?: number}} message */
  send({ seq, type, move, ago_ms }) {
    this.sent.push(`${seq} ${move ?? type}${ago_ms ? ` ${ago_ms} ms ago` : ""}`);
  }

  /** @param {ConnectionStatus} status */
  become(status) {
    this.statusChanged.emit((this.status = status));
  }

  /** @type {(state: State, done: string[][]) => void} */
  reconnectAt(state, done) {
    this.become("offline");
    this.sent = [];
    this.received.emit({ ...state, ack: null, history: { start: this.start, done, undone: [] } });
    this.become("online");
  }

  /** @type {(seq: number, code: string, state: State) => void} */
  refuse(seq, code, state) {
    this.received.emit({ type: "error", seq, code, message: `Refused: ${code}.`, state });
  }
}
