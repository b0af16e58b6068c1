/** The outlines that piles lie on. They carry the piles' names for screen readers. */

/** @import {Position} from "../rules/position.js" */
import { create } from "../dom.js";
import { describeFoundation, describePile } from "../play/narration.js";
import { SUITS } from "../rules/cards.js";
import { CELLS, COLUMNS, HOME, SOURCES } from "../rules/position.js";
import { createEmblem } from "./deck.js";
import { FOUNDATIONS } from "./layout.js";

/** @returns {Map<string, HTMLElement>} By column, free cell, or a foundation's suit. */
export function createSlots() {
  const slots = [...CELLS, ...FOUNDATIONS, ...COLUMNS].map((name) => {
    const slot = create("div", { className: "slot", role: "img" });
    const isFoundation = FOUNDATIONS.includes(name);
    Object.assign(slot.dataset, { slot: name, pile: isFoundation ? HOME : name });
    slot.classList.toggle("column", COLUMNS.includes(name));
    if (isFoundation) slot.append(createEmblem(name));
    return /** @type {const} */ ([name, slot]);
  });
  return new Map(slots);
}

/** @type {(slots: Map<string, HTMLElement>, position: Position) => void} */
export function labelSlots(slots, position) {
  /** @type {(name: string, text: string) => void} */
  const label = (name, text) => slots.get(name)?.setAttribute("aria-label", text);
  for (const name of SOURCES) label(name, describePile(position, name));
  for (const suit of SUITS) label(suit, describeFoundation(position, suit));
}
