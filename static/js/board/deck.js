/** Card faces, 100 by 140, composed from the shapes in `templates/games/table/deck.html`. */

/** @import {Card} from "../rules/cards.js" */
import { create } from "../dom.js";
import { rankOf, suitOf } from "../rules/cards.js";

const [LEFT, MIDDLE, RIGHT] = [26, 50, 74];
const CENTRE_Y = 70;
// A full face is drawn about the card's centre, and then moved clear of the index.
const BELOW_INDEX = "translate(-5 13) scale(1.1)";

/** @param {number[]} rows */
const pairs = (...rows) => rows.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<number, number[][]>} */
const PIPS = {
  2: singles(44, 96),
  3: singles(42, 70, 98),
  4: pairs(44, 96),
  5: [...pairs(44, 96), ...singles(70)],
  6: pairs(42, 70, 98),
  7: [...pairs(42, 70, 98), ...singles(56)],
  8: [...pairs(42, 70, 98), ...singles(56, 84)],
  9: [...pairs(40, 60, 80, 100), ...singles(70)],
  10: [...pairs(40, 60, 80, 100), ...singles(50, 90)],
};

/**
 * Creates a card's element: its index, and both its faces. The stylesheet sizes the index, and shows the face that
 * fits under it.
 * @param {Card} card
 */
export function createCard(card) {
  const parts = [
    svg("use", { class: "index-rank", href: `#rank-${card[0]}` }),
    svg("use", { class: "index-suit", href: `#suit-${suitOf(card)}` }),
    svg("g", { class: "face face-full", transform: BELOW_INDEX }, fullFace(card)),
    svg("g", { class: "face face-compact" }, [compactFace(card)]),
  ];
  const element = create("div", { className: "card", ariaHidden: "true" }, drawing(parts));
  Object.assign(element.dataset, { card, suit: suitOf(card) });
  return element;
}

/**
 * Returns the rank as it is drawn on a card, for a label: "10", "Q", or the language's own letter if that is preferred.
 * @param {Card} card
 */
export function rankShown([rank]) {
  const isOwn = globalThis.document?.documentElement.dataset.ownLetters === "true";
  const own = isOwn && document.querySelector(`#rank-${rank} .own-letter`)?.getAttribute("href")?.at(-1);
  return own || rank.replace("T", "10");
}

/**
 * Creates the faint suit that shows on an empty foundation.
 * @param {string} suit
 */
export const createEmblem = (suit) => drawing([pip(suit, MIDDLE, CENTRE_Y, 46)]);

/**
 * Draws an Ace's wreath, a court figure in its panel, or pips.
 * @param {Card} card
 */
function fullFace(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  if (rank === 1) return [use("ace-wreath", ""), pip(suit, MIDDLE, CENTRE_Y, 42)];
  if (rank > 10) {
    return [use("court-panel", ""), use(`court-${card[0]}`, ""), pip(suit, 20, 40, 12)];
  }
  const size = rank > 8 ? 18 : 22;
  return PIPS[rank].map(([x, y]) => pip(suit, x, y, y > CENTRE_Y ? -size : size));
}

/**
 * Draws a court figure alone, or one large pip.
 * @param {Card} card
 */
function compactFace(card) {
  return rankOf(card) > 10 ? use(`court-${card[0]}`, "translate(0 28)") : pip(suitOf(card), MIDDLE, 96, 62);
}

/**
 * Draws a suit's symbol. A negative size turns it upside down.
 * @type {(suit: string, x: number, y: number, size: number) => SVGElement}
 */
function pip(suit, x, y, size) {
  return use(`suit-${suit}`, `translate(${x} ${y}) scale(${size / 20})`);
}

/** @type {(shape: string, transform: string) => SVGElement} */
function use(shape, transform) {
  return svg("use", { href: `#${shape}`, transform });
}

/** @param {SVGElement[]} children */
function drawing(children) {
  return svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, children);
}

/** @type {(tag: string, attributes: Record<string, string>, children?: SVGElement[]) => SVGElement} */
function svg(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
