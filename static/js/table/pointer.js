/** Mouse, pen and touch as one: drag, tap then tap, double-tap and long press. No tap waits for a second. */

/** @import {Board} from "../board/board.js" */
/** @import {Point} from "../board/layout.js" */
/** @import {Controller} from "../play/controller.js" */
/** @import {Preferences} from "../preferences.js" */
/** @import {Hand} from "./hand.js" */
import { endFlourishes } from "../board/flourishes.js";
import { pileAt, pilesUnder } from "../board/hit-test.js";
import { grippedCards, legalTargets, moveTo, obviousMove, quickMove } from "../play/intents.js";
import { HOME, emptyCells, fitsHome, isCell, isColumn, pile } from "../rules/position.js";
import { runLength } from "../rules/rules.js";

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Point} origin
 * @property {Hit | null} hit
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
  #hand;
  #preferences;
  /** @type {Press | null} */
  #press = null;
  #lastTap = { name: "", count: 0, at: -Infinity, point: { x: 0, y: 0 }, position: {}, hasPlayed: false };
  /** @type {ReturnType<typeof setTimeout> | undefined} Waits for a long press, or ends a peek. */
  #timer;

  /** @param {{controller: Controller, board: Board, hand: Hand, preferences: Preferences}} table */
  constructor({ controller, board, hand, preferences }) {
    this.#board = board;
    this.#hand = hand;
    this.#preferences = preferences;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", () => this.#cancel());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("resize", () => this.#cancel());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel());
    controller.changed.listen(() => this.#cancel());
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || ![0, 2].includes(event.button) || !this.#hand.canPlay) return;
    this.#cancel();
    endFlourishes(this.#board);
    const origin = this.#pointOf(event);
    const hit = pileAt(this.#board.layout, this.#hand.position, origin);
    const press = (this.#press = { pointerId: event.pointerId, origin, hit, dragging: false });
    this.#board.element.setPointerCapture(event.pointerId);
    // On a Mac, Ctrl makes a click a right-click.
    if (event.button === 2 || event.ctrlKey) this.#sendHomeOrPeek(press, { explains: true });
    else if (event.pointerType !== "mouse") this.#timer = setTimeout(() => this.#sendHomeOrPeek(press), LONG_PRESS_MS);
  }

  /**
   * A finger that rests on a card may be about to drag it, so a long press explains no refusal.
   * @param {Press} press
   */
  #sendHomeOrPeek(press, { explains = false } = {}) {
    const [{ hit }, hand] = [press, this.#hand];
    if (explains) Object.assign(press, { hit: null, isSpent: true });
    if (!hit?.count) return;
    const grip = { source: hit.name, count: hit.count };
    const [card] = grippedCards(hand.position, grip);
    if (hit.count > 1) {
      press.isSpent = true;
      this.#board.mark("peeked", [card]);
    } else if (explains || fitsHome(hand.position, card)) {
      hand.play(moveTo(hand.position, grip, HOME));
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, hand] = [this.#press, this.#hand];
    if (press?.pointerId !== event.pointerId || !press.hit?.count) return;
    const { name: source, count } = press.hit;
    const offset = this.#offsetOf(event, press);
    if (!press.dragging) {
      const threshold = DRAG_STARTS_AT_PX[event.pointerType === "mouse" ? "mouse" : "other"];
      if (Math.hypot(offset.x, offset.y) < threshold) return;
      clearTimeout(this.#timer);
      if (count > runLength(pile(hand.position, source))) return;
      press.dragging = true;
      this.#board.mark("peeked", []);
      this.#board.catchUp();
    }
    if (!hand.grip?.exact && !this.#isSlip(offset)) hand.pickUp(source, count, { exact: true });
    this.#board.hold(grippedCards(hand.position, { source, count }), offset);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    this.#press = null;
    clearTimeout(this.#timer);
    if (press.dragging) this.#board.release();
    const offset = this.#offsetOf(event, press);
    if (this.#hand.grip?.exact) this.#drop(offset);
    else if (press.isSpent) this.#timer = setTimeout(() => this.#board.mark("peeked", []), PEEK_MS);
    else if (press.hit) this.#tap(press.hit, press.origin, event.timeStamp);
    else this.#hand.clear();
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#board.mark("peeked", []);
    if (this.#press?.dragging) {
      this.#board.release();
      this.#hand.clear();
    }
    this.#press = null;
  }

  /**
   * Puts the dragged cards on the legal pile that they overlap most.
   * @param {Point} offset
   */
  #drop(offset) {
    const { grip, position } = this.#hand;
    const { layout, placements } = this.#board;
    const from = grip && placements.get(grippedCards(position, grip)[0]);
    if (!from) return;
    const rect = { x: from.x + offset.x, y: from.y + offset.y, ...layout.card };
    const piles = pilesUnder(layout, rect);
    if (!piles.length || piles[0] === grip.source) return this.#hand.clear();
    // Any free cell will do for a card from a column that lands on a taken one.
    if (isCell(piles[0]) && isColumn(grip.source)) piles.push(...emptyCells(position));
    const legal = legalTargets(position, grip);
    this.#hand.putDown(piles.find((name) => legal.includes(name)) ?? piles[0]);
  }

  /** @type {(hit: Hit, point: Point, at: number) => void} */
  #tap({ name, count }, point, at) {
    const [hand, last] = [this.#hand, this.#lastTap];
    const { position } = hand;
    const isQuick = last.name === name && at - last.at < DOUBLE_TAP_MS;
    // The first tap of a double one has played its card, and the second would play the next.
    if (isQuick && last.hasPlayed && this.#isSlip({ x: point.x - last.point.x, y: point.y - last.point.y })) return;
    const isSecond = isQuick && last.count === count && last.position === position;
    this.#lastTap = { name, count, at, point, position, hasPlayed: false };
    // The first tap may have emptied the hand instead of filling it.
    if (isSecond && !hand.grip) hand.pickUp(name, count || Infinity);
    const { grip } = hand;
    if (!grip) {
      const tapped = { source: name, count };
      const move = this.#preferences.values.one_tap && (hand.hinted(tapped) ?? obviousMove(position, tapped));
      this.#lastTap.hasPlayed = Boolean(move);
      if (move) hand.play(move);
      else hand.pickUp(name, count || Infinity);
    } else if (grip.source !== name) {
      hand.putDown(name);
    } else if (isSecond && count === 1) {
      hand.play(hand.hinted(grip) ?? quickMove(position, name));
    } else {
      // With a buried card, the hand holds other cards than the one that was tapped.
      const move = isSecond && count <= grip.count && (hand.hinted(grip) ?? obviousMove(position, grip));
      if (move) hand.play(move);
      else hand.clear();
    }
  }

  /** @param {Point} offset */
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
