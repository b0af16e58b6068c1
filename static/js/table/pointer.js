/**
 * `PointerInput`, which plays by mouse, pen or touch: drag, tap then tap, double-tap and long press.
 * A tap acts at once, without waiting to see whether another follows.
 */

/** @import {Board} from "../board/board.js" */
/** @import {Point} from "../board/layout.js" */
/** @import {Preferences} from "../preferences.js" */
/** @import {MoveInput, Playable} from "./move-input.js" */
import { cancelAnimations } from "../board/animations.js";
import { pileAt, pilesUnder } from "../board/layout.js";
import { shortcutOf } from "../keys.js";
import { endsWith, legalTargets, moveTo, obviousMove, quickMove, selectedCards } from "../play/intents.js";
import { HOME, emptyCells, fitsHome, isCell, isColumn, pile } from "../rules/position.js";
import { runLength } from "../rules/rules.js";

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Point} origin
 * @property {Hit | null} hit
 * @property {readonly string[]} cards Those of the hit.
 * @property {boolean} dragging
 * @property {boolean} [isSpent] It has shown a card, so letting go is no tap.
 */
/** @typedef {{name: string, count: number}} Hit */

const DRAG_STARTS_AT_PX = { mouse: 3, other: 8 };
const DOUBLE_TAP_MS = 450;
const LONG_PRESS_MS = 500;
// A finger hides the card that it presses, so the card stays in front for a while after.
const PEEK_MS = 1200;
// A hurried click slides a little. Put down this near, in card widths, a drag was meant as a tap.
const SLIP = 0.2;

export class PointerInput {
  #board;
  #input;
  #preferences;
  /** @type {Press | null} */
  #press = null;
  #lastTap = { name: "", count: 0, at: -Infinity, point: { x: 0, y: 0 }, cards: "", hasPlayed: false };
  /** @type {ReturnType<typeof setTimeout> | undefined} Waits for a long press, or ends a peek. */
  #timer;

  /** @param {{controller: Playable, board: Board, input: MoveInput, preferences: Preferences}} table */
  constructor({ controller, board, input, preferences }) {
    this.#board = board;
    this.#input = input;
    this.#preferences = preferences;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", () => this.#cancel());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("resize", () => this.#cancel());
    addEventListener("keydown", (event) => shortcutOf(event) === "Escape" && this.#cancel());
    controller.changed.listen(({ byOthers }) => {
      const { hit, cards = [] } = this.#press ?? {};
      if (!(byOthers && hit && input.canPlay && endsWith(input.position, hit.name, cards))) this.#cancel();
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || ![0, 2].includes(event.button) || !this.#input.canPlay) return;
    this.#cancel();
    cancelAnimations(this.#board);
    const origin = this.#pointOf(event);
    const hit = pileAt(this.#board.layout, this.#input.position, origin);
    const cards = hit ? selectedCards(this.#input.position, { source: hit.name, count: hit.count }) : [];
    const press = { pointerId: event.pointerId, origin, hit, cards, dragging: false };
    this.#press = press;
    this.#board.element.setPointerCapture(event.pointerId);
    // On a Mac, Ctrl makes a click a right-click.
    if (event.button === 2 || event.ctrlKey) this.#sendHomeOrPeek(press, { explains: true });
    else if (event.pointerType !== "mouse") this.#timer = setTimeout(() => this.#sendHomeOrPeek(press), LONG_PRESS_MS);
  }

  /**
   * Sends the pressed card home, or brings a buried one to the front.
   * A finger that rests on a card may be about to drag it, so a long press explains no refusal.
   * @param {Press} press
   */
  #sendHomeOrPeek(press, { explains = false } = {}) {
    const { hit } = press;
    const input = this.#input;
    if (explains) Object.assign(press, { hit: null, isSpent: true });
    if (!hit?.count) return;
    const selection = { source: hit.name, count: hit.count };
    const [card] = selectedCards(input.position, selection);
    if (hit.count > 1) {
      press.isSpent = true;
      this.#board.mark("peeked", [card]);
    } else if (explains || fitsHome(input.position, card)) {
      input.play(moveTo(input.position, selection, HOME));
    }
  }

  /**
   * Starts a drag once the pointer has gone far enough, and moves the dragged cards.
   * @param {PointerEvent} event
   */
  #move(event) {
    const press = this.#press;
    const input = this.#input;
    if (press?.pointerId !== event.pointerId || !press.hit?.count) return;
    const { name: source, count } = press.hit;
    const offset = this.#offsetOf(event, press);
    if (!press.dragging) {
      const threshold = DRAG_STARTS_AT_PX[event.pointerType === "mouse" ? "mouse" : "other"];
      if (Math.hypot(offset.x, offset.y) < threshold) return;
      clearTimeout(this.#timer);
      if (count > runLength(pile(input.position, source))) return;
      press.dragging = true;
      this.#board.mark("peeked", []);
      this.#board.catchUp();
    }
    if (!input.selection?.exact && !this.#isSlip(offset)) input.pickUp(source, count, { exact: true });
    this.#board.hold(press.cards, offset);
  }

  /**
   * Ends a press as a drop, a peek or a tap.
   * @param {PointerEvent} event
   */
  #up(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    this.#press = null;
    clearTimeout(this.#timer);
    if (press.dragging) this.#board.release();
    const offset = this.#offsetOf(event, press);
    if (this.#input.selection?.exact) this.#drop(offset);
    else if (press.isSpent) this.#timer = setTimeout(() => this.#board.mark("peeked", []), PEEK_MS);
    else if (press.hit) this.#tap(press.hit, press.origin, event.timeStamp);
    else this.#input.clear();
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#board.mark("peeked", []);
    if (this.#press?.dragging) {
      this.#board.release();
      this.#input.clear();
    }
    this.#press = null;
  }

  /**
   * Puts the dragged cards on the legal pile that they overlap most.
   * @param {Point} offset
   */
  #drop(offset) {
    const { selection, position } = this.#input;
    const { layout, placements } = this.#board;
    const from = selection && placements.get(selectedCards(position, selection)[0]);
    if (!from) return;
    const rect = { x: from.x + offset.x, y: from.y + offset.y, ...layout.card };
    const piles = pilesUnder(layout, rect);
    if (!piles.length || piles[0] === selection.source) return this.#input.clear();
    // Any free cell will do for a card from a column that lands on a taken one.
    if (isCell(piles[0]) && isColumn(selection.source)) piles.push(...emptyCells(position));
    const legal = legalTargets(position, selection);
    this.#input.putDown(piles.find((name) => legal.includes(name)) ?? piles[0]);
  }

  /**
   * Picks cards up or puts them down. A double tap, or a single one if the player prefers, plays the obvious move.
   * @type {(hit: Hit, point: Point, at: number) => void}
   */
  #tap({ name, count }, point, at) {
    const input = this.#input;
    const last = this.#lastTap;
    const { position } = input;
    if (!input.picksColumns && !input.selection && count > runLength(pile(position, name))) return;
    const isQuick = last.name === name && at - last.at < DOUBLE_TAP_MS;
    // The first tap of a double one has played its card, and the second would play the next.
    if (isQuick && last.hasPlayed && this.#isSlip({ x: point.x - last.point.x, y: point.y - last.point.y })) return;
    const cards = pile(position, name).join();
    const isSecond = isQuick && last.count === count && last.cards === cards;
    this.#lastTap = { name, count, at, point, cards, hasPlayed: false };
    // The first tap may have cleared the selection instead of making one.
    if (isSecond && !input.selection) input.pickUp(name, count || Infinity);
    const { selection } = input;
    if (!selection) {
      const tapped = { source: name, count };
      const move = this.#preferences.values.one_tap && (input.hinted(tapped) ?? obviousMove(position, tapped));
      this.#lastTap.hasPlayed = Boolean(move);
      if (move) input.play(move);
      else input.pickUp(name, count || Infinity);
    } else if (selection.source !== name) {
      input.putDown(name);
    } else if (isSecond && count === 1) {
      input.play(input.hinted(selection) ?? quickMove(position, name));
    } else {
      // With a buried card, the selection is not the card that was tapped.
      const isDoubleTap = isSecond && count <= selection.count;
      const move = isDoubleTap && (input.hinted(selection) ?? obviousMove(position, selection));
      if (move) input.play(move);
      else input.clear();
    }
  }

  /**
   * Returns whether the pointer moved so little that a tap was meant.
   * @param {Point} offset
   */
  #isSlip({ x, y }) {
    return Math.hypot(x, y) < SLIP * this.#board.layout.card.width;
  }

  /** @type {(event: PointerEvent, press: Press) => Point} */
  #offsetOf(event, { origin }) {
    const { x, y } = this.#pointOf(event);
    return { x: x - origin.x, y: y - origin.y };
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#board.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}
