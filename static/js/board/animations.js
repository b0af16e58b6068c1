/** Decorative animations. They use `transform`, since a card's place is its `translate`. */

/** @import {Card} from "../rules/cards.js" */
/** @import {Board} from "./board.js" */
/** @import {Point} from "./layout.js" */
import { prefersReducedMotion } from "../dom.js";
import { KING, rankOf } from "../rules/cards.js";
import { COLUMN_NAMES } from "../rules/position.js";
import { FOUNDATIONS } from "./layout.js";

const ANIMATION_ID = "decoration";

/**
 * Cancels these animations, but not the transitions of cards that are moving.
 * @param {Board} board
 */
export function cancelAnimations(board) {
  for (const animation of board.element.getAnimations({ subtree: true })) {
    if (animation.id === ANIMATION_ID) animation.cancel();
  }
}

/**
 * Deals from the foot of the board, row by row. It is brief, because the clock is running.
 * @param {Board} board
 */
export function animateDeal(board) {
  const { slots } = board.layout;
  const lowest = Math.max(...[...board.placements.values()].map(({ y, slot }) => y - slots[slot].y), 1);
  const pack = { x: (board.element.clientWidth - board.layout.card.width) / 2, y: board.element.clientHeight + 60 };
  for (const [card, { x, y, slot }] of board.placements) {
    const delay = ((y - slots[slot].y) / lowest) * 360 + COLUMN_NAMES.indexOf(slot) * 12;
    const keyframes = [shifted({ x: pack.x - x, y: pack.y - y }), { transform: "none" }];
    animate(board, card, keyframes, { delay, duration: 300, easing: "ease-out", fill: "backwards" });
  }
}

/**
 * Leans `cards` towards the card or slot `landing`, and back.
 * @type {(board: Board, cards: readonly Card[], landing: string) => void}
 */
export function animateHint(board, cards, landing) {
  const from = board.placements.get(cards[0]);
  const to = board.placements.get(landing) ?? board.layout.slots[landing];
  if (!from) return;
  const reach = (board.layout.card.width * 0.3) / Math.hypot(to.x - from.x, to.y - from.y);
  const lean = shifted({ x: (to.x - from.x) * reach, y: (to.y - from.y) * reach });
  const keyframes = [{ transform: "none" }, lean, { transform: "none" }];
  for (const card of cards) {
    animate(board, card, keyframes, { duration: 520, iterations: 2, easing: "ease-in-out" });
  }
}

/**
 * Makes the cards leap from the foundations, Kings first, and bounce off the table.
 * @param {Board} board
 */
export function animateWin(board) {
  const { floor, card: size } = board.layout;
  const width = board.element.clientWidth;
  const [stagger, duration] = [55, 2200];
  for (const [card, { x, y, slot }] of board.placements) {
    const turn = (KING - rankOf(card)) * 4 + FOUNDATIONS.indexOf(slot);
    const exit = Math.random() < x / width ? -x - 2 * size.width : width - x + size.width;
    const keyframes = bounces(exit * (1 + Math.random() * 0.6), floor - size.height - y);
    // The end delays let every card stay away until the last has gone.
    const timing = { duration, delay: turn * stagger, endDelay: (52 - turn) * stagger };
    const animation = animate(board, card, keyframes, { ...timing, fill: "forwards" });
    animation?.addEventListener("finish", () => animation.cancel());
  }
}

/**
 * Returns the keyframes of a card that falls by `drop` and bounces, while it travels `across`.
 * @param {number} across
 * @param {number} drop
 */
function bounces(across, drop) {
  const [frames, hops] = [48, 2.5 + Math.random() * 1.5];
  const spin = (Math.random() - 0.5) * 120;
  return Array.from({ length: frames + 1 }, (_, frame) => {
    const time = frame / frames;
    const height = Math.abs(Math.cos(time * hops * Math.PI)) * (1 - 0.75 * time);
    return shifted({ x: across * time, y: drop * (1 - height) }, spin * time);
  });
}

/** @type {(offset: Point, degrees?: number) => Keyframe} */
function shifted({ x, y }, degrees = 0) {
  return { transform: `translate(${x}px, ${y}px) rotate(${degrees}deg)` };
}

/**
 * @param {Board} board
 * @param {Card} card
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
function animate(board, card, keyframes, timing) {
  if (prefersReducedMotion()) return null;
  return board.elementOf(card).animate(keyframes, { ...timing, id: ANIMATION_ID });
}
