/** `<live-board data-game>` follows that game for as long as it is on the page. */

/** @import {Connection} from "../play/connection.js" */
import { create } from "../dom.js";
import { pagePreferences } from "../pages/own-preferences.js";
import { spectate } from "./spectate.js";

class LiveBoard extends HTMLElement {
  /** @type {Connection | undefined} */
  #connection;

  connectedCallback() {
    if (this.#connection) return;
    const board = create("div", { className: "board" });
    this.replaceChildren(board);
    this.#connection = spectate(board, String(this.dataset.game), pagePreferences().values);
  }

  disconnectedCallback() {
    // A refresh that only moves it puts it back at once.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#connection?.stop("closed");
      this.#connection = undefined;
    });
  }
}

customElements.define("live-board", LiveBoard);
