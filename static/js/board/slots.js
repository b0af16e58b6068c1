/** The outlines that piles lie on. They carry the piles' names for screen readers. */

/** @import {Position} from "../rules/position.js" */
import { create } from "../dom.js";
import { describeFoundation, describePile } from "../play/narration.js";
import { SUITS } from "../rules/cards.js";
import { COLUMN_NAMES, HOME, cellsOf, columnsOf, isColumn, sourcesOf } from "../rules/position.js";
import { createEmblem } from "./deck.js";
import { FOUNDATIONS } from "./layout.js";

/**
 * @param {Position} position
 * @returns {Map<string, HTMLElement>} By column, free cell, or a foundation's suit.
 */
export function createSlots(position) {
  const slots = [...cellsOf(position), ...FOUNDATIONS, ...columnsOf(position)].map((name) => {
    const slot = create("div", { className: "slot", role: "img" });
    const isFoundation = FOUNDATIONS.includes(name);
    const label = isColumn(name) ? COLUMN_NAMES.indexOf(name) + 1 : name;
    Object.assign(slot.dataset, { slot: name, pile: isFoundation ? HOME : name, label });
    slot.classList.toggle("column", isColumn(name));
    if (isFoundation) slot.append(createEmblem(name));
    return /** @type {const} */ ([name, slot]);
  });
  return new Map(slots);
}

/** @type {(slots: Map<string, HTMLElement>, position: Position) => void} */
export function labelSlots(slots, position) {
  /** @type {(name: string, text: string) => void} */
  const label = (name, text) => slots.get(name)?.setAttribute("aria-label", text);
  for (const name of sourcesOf(position)) label(name, describePile(position, name));
  for (const suit of SUITS) label(suit, describeFoundation(position, suit));
}
