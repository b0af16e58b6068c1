/** What the table tells the player: a line under the cards, the page's one live region, and the offer of lessons. */

/** @import {Controller} from "../play/controller.js" */
import { byId, create } from "../dom.js";

/** @typedef {Record<string, () => unknown>} Offers Buttons, by their labels. */

const READING_MS = { least: 2500, perCharacter: 35 };
const OFFERED_KEY = "freecell.lessons-offered";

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

/** Removes the offer of lessons, and remembers not to make it again. */
export function closeOffer() {
  document.getElementById("lessons-offer")?.remove();
  noteOffered();
}

/**
 * Shows a guest the offer of lessons, once for each browser, until their first move.
 * @param {Controller} controller
 */
export function makeOffer(controller) {
  const offer = document.getElementById("lessons-offer");
  if (!offer || controller.game.seq || wasOffered()) return;
  offer.hidden = false;
  noteOffered();
  offer.querySelector("[data-decline]")?.addEventListener("click", closeOffer);
  controller.changed.listen(({ command }) => command?.type === "move" && closeOffer());
}

function noteOffered() {
  try {
    localStorage.setItem(OFFERED_KEY, "yes");
  } catch {
    // Storage is blocked or full.
  }
}

function wasOffered() {
  try {
    return localStorage.getItem(OFFERED_KEY) !== null;
  } catch {
    return true; // With storage blocked, it would come on every page.
  }
}
