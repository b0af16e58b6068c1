/** `Connection`, a WebSocket of JSON messages that reconnects by itself. */

/** @import {Message} from "./protocol.js" */
import { Signal } from "../signal.js";

/** @typedef {"taken-over" | "signed-out" | "refused" | "closed"} FinalStatus It tries no more. */
/** @typedef {"connecting" | "online" | "offline" | FinalStatus} ConnectionStatus */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
// With a weak signal, a socket can take minutes to fail.
const OPENING_MS = 20_000;
/** @type {Record<number, FinalStatus>} By the code with which the server closes a socket. */
const FINAL_CODES = { 4001: "taken-over", 4401: "signed-out", 4410: "refused" };

export class Connection {
  /** @type {Signal<Message>} */
  received = new Signal();
  /** @type {Signal<ConnectionStatus>} */
  statusChanged = new Signal();
  /** @type {ConnectionStatus} */
  status = "connecting";
  /** Since it was last online. */
  failures = 0;

  #whileHidden;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} Waits to open, or to try again. */
  #timer;

  /**
   * @param {string} path The socket's address, under /ws/v1/.
   * @param {{whileHidden?: () => boolean}} [options]
   */
  constructor(path, { whileHidden = () => false } = {}) {
    this.path = path;
    this.#whileHidden = whileHidden;
    addEventListener("online", () => this.#retry());
    // The socket may take long to notice. It may also be to this very machine, and so still work.
    addEventListener("offline", () => this.status === "online" && this.open());
    document.addEventListener("visibilitychange", () => this.#retry());
  }

  get hasStopped() {
    return !["connecting", "online", "offline"].includes(this.status);
  }

  /** Starts afresh, abandoning any socket that is open. */
  open() {
    this.#abandon();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/v1/${this.path}/`);
    this.#socket = socket;
    this.#timer = setTimeout(() => this.retryLater(), OPENING_MS);
    this.setStatus("connecting");
    socket.addEventListener("message", ({ data }) => {
      if (socket !== this.#socket) return;
      clearTimeout(this.#timer);
      this.received.emit(JSON.parse(data));
      // Only now, so that whoever waits to be online finds the opening state already applied.
      if (socket === this.#socket) this.setStatus("online");
    });
    socket.addEventListener("close", ({ code }) => {
      if (socket !== this.#socket) return;
      if (code in FINAL_CODES) this.stop(FINAL_CODES[code]);
      else this.retryLater();
    });
  }

  /** @param {FinalStatus} status */
  stop(status) {
    this.#abandon();
    this.setStatus(status);
  }

  /**
   * Stops trying, as if the server had said why on the socket.
   * @param {string} message
   */
  giveUp(message) {
    this.stop("refused");
    this.received.emit({ type: "refused", message });
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * Closes the socket, and tries again after a delay that doubles with each failure.
   * @protected
   */
  retryLater() {
    this.#abandon();
    // The jitter keeps every player from returning to a restarted server at the same instant.
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    this.#timer = setTimeout(() => this.#retry(), delay * (0.5 + Math.random() / 2));
    this.setStatus("offline");
  }

  /**
   * @protected
   * @param {ConnectionStatus} status
   */
  setStatus(status) {
    if (status === this.status) return;
    if (status === "online") this.failures = 0;
    this.status = status;
    this.statusChanged.emit(status);
  }

  #retry() {
    // A hidden tab waits: by connecting it would take the game from the tab that is in use.
    if (this.status === "offline" && (!document.hidden || this.#whileHidden())) this.open();
  }

  #abandon() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
  }
}
