/** Playing by keyboard. The piles become buttons with one tab stop, and the arrows move it. */

/** @import {Board} from "../board/board.js" */
/** @import {Hand} from "./hand.js" */
import { landingFor } from "../board/board.js";
import { FOUNDATIONS } from "../board/layout.js";
import { isTyping } from "../dom.js";
import { finishingLine } from "../rules/autoplay.js";
import { HOME, fitsHome, pile, sourcesOf } from "../rules/position.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const SHORTCUTS = { h: "hint", f: "finish", p: "pause", F2: "menu", "?": "keys", "/": "type" };

export class KeyboardInput {
  #board;
  #hand;
  #actions;
  #tabStop = "1";

  /**
   * @param {{board: Board, hand: Hand}} table
   * @param {Record<string, () => unknown>} actions
   */
  constructor({ board, hand }, actions) {
    this.#board = board;
    this.#hand = hand;
    this.#actions = actions;
    for (const [name, slot] of board.slots) {
      Object.assign(slot, { role: "button", tabIndex: name === this.#tabStop ? 0 : -1 });
      slot.addEventListener("focus", () => this.#moveTabStop(name));
      slot.addEventListener("blur", () => board.mark("focused", []));
      // Slots are out of a pointer's reach, so a click comes from assistive technology.
      slot.addEventListener("click", () => this.#choose(pileOf(name)));
    }
    board.caughtUp.listen(() => this.#showFocus());
    document.addEventListener("keydown", (event) => {
      if (isTyping(event) || document.querySelector("dialog[open]")) return;
      const action = this.#actionFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    });
  }

  get #hasFocus() {
    return this.#board.element.contains(document.activeElement);
  }

  get #holdsCardForHome() {
    const { grip, position } = this.#hand;
    return grip && fitsHome(position, pile(position, grip.source).slice(-1)[0]);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => unknown) | undefined}
   */
  #actionFor(event) {
    const [key, hand] = [shortcutOf(event), this.#hand];
    // Some layouts need AltGr for these two, which Windows reports as Ctrl and Alt.
    if (event.getModifierState("AltGraph")) {
      return "?/".includes(event.key) ? this.#actions[SHORTCUTS[event.key]] : undefined;
    }
    if (event.altKey) return undefined;
    if (event.ctrlKey || event.metaKey) {
      if (key === "z") return event.shiftKey ? this.#actions.redo : this.#actions.undo;
      return key === "y" ? this.#actions.redo : undefined;
    }
    // "5h" is how a move home is written.
    if (key === HOME && this.#holdsCardForHome) return () => hand.putDown(HOME);
    // F is also the sixth free cell. With nothing in hand, that is of no use once Auto-finish is ready.
    const isFinishing = SHORTCUTS[key] === "finish" && !hand.grip && finishingLine(hand.position);
    if (sourcesOf(hand.position).includes(key) && !isFinishing) return () => this.#choose(key);
    if (key in SHORTCUTS) return this.#actions[SHORTCUTS[key]];
    if (key in ARROWS) return () => this.#moveFocus(ARROWS[key]);
    if (key === "Escape") return () => hand.clear();
    if (key === " " && this.#hasFocus) return () => this.#choose(pileOf(this.#tabStop));
    if (key === "Enter" && (hand.grip || this.#hasFocus)) return () => this.#sendHome();
    return undefined;
  }

  /**
   * Picks up a pile's run, or puts the hand down there. Choosing the source again leaves one more
   * card behind, which is how part of a run goes to an empty column.
   * @param {string} name
   */
  #choose(name) {
    const hand = this.#hand;
    if (!hand.canPlay) return;
    if (!hand.grip) hand.pickUp(name, Infinity);
    else if (hand.grip.source !== name) hand.putDown(name);
    else if (hand.grip.count > 1) hand.pickUp(name, hand.grip.count - 1);
    else hand.clear();
  }

  #sendHome() {
    if (!this.#hand.grip) this.#choose(pileOf(this.#tabStop));
    this.#hand.putDown(HOME);
  }

  /**
   * Goes to the nearest slot in a direction, wherever the layout has put it.
   * @param {[number, number]} direction
   */
  #moveFocus([right, down]) {
    const { slots } = this.#board.layout;
    const from = slots[this.#tabStop];
    const [nearest] = Object.entries(slots)
      .map(([name, { x, y }]) => {
        const [dx, dy] = [x - from.x, y - from.y];
        return { name, ahead: dx * right + dy * down, aside: Math.abs(dx * down + dy * right) };
      })
      .filter(({ ahead }) => ahead > 0)
      .sort((a, b) => a.ahead + 3 * a.aside - (b.ahead + 3 * b.aside));
    this.#board.elementOf(this.#hasFocus && nearest ? nearest.name : this.#tabStop).focus();
  }

  /** @param {string} name */
  #moveTabStop(name) {
    this.#board.elementOf(this.#tabStop).tabIndex = -1;
    this.#board.elementOf(name).tabIndex = 0;
    this.#tabStop = name;
    this.#showFocus();
  }

  /** A slot lies under its cards, so the focus ring goes on whatever is on top. */
  #showFocus() {
    if (!this.#hasFocus) return;
    const name = this.#tabStop;
    this.#board.mark("focused", [landingFor(this.#hand.position, pileOf(name), `A${name}`)]);
  }
}

/** @param {string} slot */
function pileOf(slot) {
  return FOUNDATIONS.includes(slot) ? HOME : slot;
}

/**
 * Which shortcut a key press is: its lower-case character, or the name of the key. A Latin letter
 * counts wherever the layout puts it. The digit row, and keys that give another alphabet, count by
 * their place on a US keyboard.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function shortcutOf({ key, code, shiftKey }) {
  if (/^[a-z\d?/]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit")) return code.slice(-1);
  if (code === "Slash") return shiftKey ? "?" : "/";
  return code.startsWith("Key") && !/^[ -~]$/.test(key) ? code.slice(-1).toLowerCase() : key;
}
