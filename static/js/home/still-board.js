/** `<still-board data-cards>` shows that position, with the player's own cards. */

import { Board } from "../board/board.js";
import { pagePreferences } from "../preferences.js";

class StillBoard extends HTMLElement {
  /** @type {Board | undefined} */
  #board;

  connectedCallback() {
    this.#board ??= new Board(this, JSON.parse(String(this.dataset.cards)));
    this.#board.setAppearance(pagePreferences().values);
  }
}

customElements.define("still-board", StillBoard);
