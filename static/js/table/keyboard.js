/** Playing by keyboard: with shortcuts, or by typing moves and questions into a field. */

/** @import {Board} from "../board/board.js" */
/** @import {Move} from "../rules/rules.js" */
/** @import {MoveInput} from "./move-input.js" */
/** @import {Notices} from "./notices.js" */
import { landingFor } from "../board/board.js";
import { FOUNDATIONS } from "../board/layout.js";
import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { shortcutOf } from "../keys.js";
import { answerQuestion, plain, readWord } from "../play/narration.js";
import { HOME, fitsHome, pile, sourcesOf } from "../rules/position.js";
import { attempt } from "../rules/refusal.js";
import { MOVE_PATTERN, finishingLine, movingCards, parseMove } from "../rules/rules.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const SHORTCUTS = { h: "hint", f: "finish", p: "pause", m: "max-move", F2: "menu", "?": "keys", "/": "type" };
const COMMANDS = ["undo", "redo", "hint", "finish"];
// Translators: "3a" is notation, and stays. Any question that has a card's name in it is understood.
const USAGE = gettext("Type a move such as 3a, a column's number, or ask: where is the 7 of hearts?");

/** The table's shortcuts. The piles become buttons with one tab stop, and the arrows move it. */
export class KeyboardInput {
  #board;
  #input;
  #actions;
  #tabStop = "1";

  /**
   * @param {{board: Board, input: MoveInput}} table
   * @param {Record<string, () => unknown>} actions
   */
  constructor({ board, input }, actions) {
    this.#board = board;
    this.#input = input;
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
      const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (isTyping || document.querySelector("dialog[open]")) return;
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
    const { selection, position } = this.#input;
    return selection && fitsHome(position, pile(position, selection.source).slice(-1)[0]);
  }

  /**
   * Returns what a key press should do, if anything.
   * @param {KeyboardEvent} event
   * @returns {(() => unknown) | undefined}
   */
  #actionFor(event) {
    const key = shortcutOf(event);
    const input = this.#input;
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
    if (key === HOME && this.#holdsCardForHome) return () => input.putDown(HOME);
    // F is also the sixth free cell. With nothing selected, that is of no use once Auto-finish is ready.
    const isFinishing = SHORTCUTS[key] === "finish" && !input.selection && finishingLine(input.position);
    if (sourcesOf(input.position).includes(key) && !isFinishing) return () => this.#choose(key);
    if (key in SHORTCUTS) return this.#actions[SHORTCUTS[key]];
    if (key in ARROWS) return () => this.#moveFocus(ARROWS[key]);
    if (key === "Escape") return () => input.clear();
    if (key === " " && this.#hasFocus) return () => this.#choose(pileOf(this.#tabStop));
    if (key === "Enter" && (input.selection || this.#hasFocus)) return () => this.#sendHome();
    return undefined;
  }

  /**
   * Picks up a pile's run, or puts the selected cards down there. Choosing the source again leaves one
   * more card behind, which is how part of a run goes to an empty column.
   * @param {string} name
   */
  #choose(name) {
    const input = this.#input;
    if (!input.canPlay) return;
    if (!input.selection) input.pickUp(name, Infinity);
    else if (input.selection.source !== name) input.putDown(name);
    else if (input.selection.count > 1) input.pickUp(name, input.selection.count - 1);
    else input.clear();
  }

  #sendHome() {
    if (!this.#input.selection) this.#choose(pileOf(this.#tabStop));
    this.#input.putDown(HOME);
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

  /** Puts the focus ring on the top card of the focused pile, since its slot lies underneath. */
  #showFocus() {
    if (!this.#hasFocus) return;
    const name = this.#tabStop;
    this.#board.mark("focused", [landingFor(this.#input.position, pileOf(name), `A${name}`)]);
  }
}

/** @param {string} slot */
function pileOf(slot) {
  return FOUNDATIONS.includes(slot) ? HOME : slot;
}

/**
 * Plays the moves and answers the questions that are typed into the field for screen readers.
 * @param {{input: MoveInput, notices: Notices}} table
 * @param {Record<string, () => unknown>} actions
 */
export function acceptTypedInput({ input, notices }, actions) {
  const field = byId("typed", HTMLInputElement);
  /** @param {Move} move */
  const checked = (move) => attempt(() => movingCards(input.position, move) && move);
  field.addEventListener("keydown", (event) => shortcutOf(event) === "Escape" && field.blur());
  byId("typed-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = plain(field.value);
    // Column 10 is labelled so, and "10" alone must ask about it, not move a card there from column 1.
    const text = sourcesOf(input.position).includes("0") ? typed.replace(/^10|(?<=^.)10/, "0") : typed;
    const word = readWord(text) ?? "";
    field.value = "";
    if (!input.canPlay) notices.show(gettext("The game is not in play."));
    else if (MOVE_PATTERN.test(text)) input.play(checked(parseMove(text)));
    else if (COMMANDS.includes(word)) actions[word]();
    else notices.show(answerQuestion(input.position, text) ?? USAGE);
  });
}
