/** What the table tells the player: a line under the cards, and the page's one live region. */

import { byId, create } from "../dom.js";

/** @typedef {Record<string, () => unknown>} Offers Buttons, by their labels. */

const READING_MS = { least: 2500, perCharacter: 50 };

export class Notices {
  #notice = byId("notice", HTMLElement);
  #liveRegion = byId("announcements", HTMLElement);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {[string, Offers] | undefined} */
  #standing;

  /**
   * Shows and announces `text`. It goes by itself, unless it offers something.
   * @param {string} text
   * @param {Offers} [offers]
   */
  show(text, offers = {}) {
    const buttons = Object.entries(offers).map(([textContent, take]) => {
      const onclick = () => {
        this.dismiss();
        take();
      };
      return create("button", { className: "button brass", type: "button", textContent, onclick });
    });
    this.#clear();
    this.#notice.append(create("span", { textContent: text }), ...buttons);
    this.announce(text);
    if (buttons.length) return;
    const delay = READING_MS.least + text.length * READING_MS.perCharacter;
    this.#timer = setTimeout(() => (this.#standing ? this.show(...this.#standing) : this.#clear()), delay);
  }

  /**
   * Shows `text` until it is dismissed. It comes back after any notice that goes by itself.
   * @type {(text: string, offers: Offers) => void}
   */
  keepShowing(text, offers) {
    this.#standing = [text, offers];
    this.show(text, offers);
  }

  dismiss() {
    this.#standing = undefined;
    this.#clear();
  }

  #clear() {
    clearTimeout(this.#timer);
    this.#notice.replaceChildren();
  }

  /**
   * Tells `text` to screen readers alone. A new element each time gets a repeated sentence read again.
   * @param {string} text
   */
  announce(text) {
    if (text) this.#liveRegion.replaceChildren(create("p", { textContent: text }));
  }
}
