/** `<live-board data-game>` shows that game live while it is on the page; with `data-lazy`, while it is in view. */

/** @import {Connection} from "../play/connection.js" */
import { create } from "../dom.js";
import { pagePreferences } from "../preferences.js";
import { spectate } from "./spectate.js";

class LiveBoard extends HTMLElement {
  /** @type {Connection | undefined} */
  #connection;

  #sight = new IntersectionObserver((seen) => (seen.at(-1)?.isIntersecting ? this.#follow() : this.#stop()));

  connectedCallback() {
    if (this.hasAttribute("data-lazy")) this.#sight.observe(this);
    else this.#follow();
  }

  #follow() {
    if (this.#connection) return;
    const board = create("div", { className: "board" });
    this.replaceChildren(board);
    this.#connection = spectate(board, String(this.dataset.game), pagePreferences().values);
  }

  disconnectedCallback() {
    // A refresh that only moves it puts it back at once.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#sight.disconnect();
      this.#stop();
    });
  }

  #stop() {
    this.#connection?.stop("closed");
    this.#connection = undefined;
  }
}

customElements.define("live-board", LiveBoard);
