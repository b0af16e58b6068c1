/** A WebSocket of JSON messages that comes back by itself. */

/** @import {Message} from "./protocol.js" */
import { Signal } from "../signal.js";
import { NO_LONGER_ALLOWED, SESSION_ENDED, TAKEN_OVER } from "./protocol.js";

/** @typedef {"connecting" | "online" | "offline" | "taken-over" | "signed-out" | "refused"} LinkStatus */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export class Connection {
  /** @type {Signal<Message>} */
  received = new Signal();
  /** @type {Signal<LinkStatus>} */
  statusChanged = new Signal();
  /** @type {LinkStatus} */
  status = "connecting";

  #url;
  #whileHidden;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;

  /** @param {string} url */
  constructor(url, { whileHidden = false } = {}) {
    this.#url = url;
    this.#whileHidden = whileHidden;
    addEventListener("online", () => this.#retry());
    document.addEventListener("visibilitychange", () => this.#retry());
  }

  /** Starts afresh, abandoning any socket that is open. */
  open() {
    clearTimeout(this.#retryTimer);
    this.#socket?.close();
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#setStatus("connecting");
    socket.addEventListener("message", ({ data }) => {
      if (socket !== this.#socket) return;
      this.received.emit(JSON.parse(data));
      // Only now, so that whoever waits to be online finds the opening state already applied.
      if (socket === this.#socket) this.#setStatus("online");
    });
    socket.addEventListener("close", ({ code }) => {
      if (socket === this.#socket) this.#closed(code);
    });
  }

  /**
   * Stops trying, as if the server had said why on the socket.
   * @param {string} message
   */
  giveUp(message) {
    clearTimeout(this.#retryTimer);
    this.#socket?.close();
    this.#socket = undefined;
    this.#setStatus("refused");
    this.received.emit({ type: "refused", message });
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {number} code */
  #closed(code) {
    if (code === TAKEN_OVER) {
      this.#setStatus("taken-over");
    } else if (code === SESSION_ENDED) {
      this.#setStatus("signed-out");
    } else if (code === NO_LONGER_ALLOWED) {
      this.#setStatus("refused");
    } else {
      // The jitter keeps every player from returning to a restarted server at the same instant.
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      this.#retryTimer = setTimeout(() => this.#retry(), delay * (0.5 + Math.random() / 2));
      this.#setStatus("offline");
    }
  }

  #retry() {
    // A hidden tab waits: by connecting it would take the game from the tab that is in use.
    if (this.status === "offline" && (this.#whileHidden || !document.hidden)) this.open();
  }

  /** @param {LinkStatus} status */
  #setStatus(status) {
    if (status === this.status) return;
    if (status === "online") this.#failures = 0;
    this.status = status;
    this.statusChanged.emit(status);
  }
}
