/**
 * The `Board`, which renders positions of one variant in an element of any size. It takes no input.
 * Its 52 card elements are permanent: showing a position only moves them, and the stylesheet animates that.
 */

/** @import {Card} from "../rules/cards.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
/** @import {Placement, Point} from "./layout.js" */
import { create, prefersReducedMotion } from "../dom.js";
import { describeFoundation, describePile } from "../play/narration.js";
import { DECK, SUITS, cardOf, rankOf, suitOf } from "../rules/cards.js";
import {
  COLUMN_NAMES,
  HOME,
  cellsOf,
  columnsOf,
  isColumn,
  isWon,
  pile,
  sourcesOf,
  variantOf,
} from "../rules/position.js";
import { movingCards } from "../rules/rules.js";
import { Signal } from "../signal.js";
import { createCard, createEmblem } from "./deck.js";
import { FOUNDATIONS, arrange, placeCards } from "./layout.js";

// A cascade starts slowly enough to follow, and gathers speed.
const CASCADE = { firstMs: 170, fastestMs: 70, quickening: 0.88 };
/** @type {Record<string, number>} How many times as long a card takes, at each speed. */
const SLOWNESS = { slow: 1.8, normal: 1, fast: 0.5, off: 0 };
// Whoever has set the browser's text to this size or more gets large print without asking.
const LARGE_TEXT_PX = 18;

/**
 * @typedef {object} Appearance
 * @property {boolean} large_print
 * @property {boolean} four_colour
 * @property {boolean} left_handed
 * @property {boolean} cells_at_bottom
 * @property {boolean} mark_next
 * @property {string} speed
 */

export class Board {
  /** @type {Signal} The last of the positions given is now on show. */
  caughtUp = new Signal();
  /** @type {Signal} Cards have set off for another pile. */
  cardsMoved = new Signal();
  cards = new Map(DECK.map((card) => [card, createCard(card)]));
  /** @type {Map<Card, Placement>} */
  placements = new Map();

  #shown;
  /** @type {Position[]} */
  #upcoming = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #cascadeTimer;
  #arrangement = {};
  #wantsLargePrint = false;
  #slowness = 1;
  #topLayer = 0;
  /** @type {[readonly Card[], Point] | null} */
  #held = null;

  /**
   * @param {HTMLElement} element
   * @param {Position} position
   */
  constructor(element, position) {
    this.element = element;
    this.#shown = position;
    this.variant = variantOf(position);
    this.slots = createSlots(position);
    this.layout = arrange(element.getBoundingClientRect(), this.variant);
    element.append(...this.slots.values(), ...this.cards.values());
    labelSlots(this.slots, position);
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(element);
  }

  /**
   * Applies the player's preferences for how cards look, where they lie and how fast they move.
   * @param {Appearance} appearance
   */
  setAppearance({ large_print, four_colour, left_handed, cells_at_bottom, mark_next, speed }) {
    this.element.classList.toggle("four-colour", four_colour);
    this.element.classList.toggle("marks-next", mark_next);
    this.#slowness = SLOWNESS[speed] ?? 1;
    this.element.style.setProperty("--slowness", String(this.#slowness));
    const numbered = this.element.classList.contains("playable");
    this.#arrangement = { leftHanded: left_handed, groupsBelow: numbered && cells_at_bottom, numbered };
    this.#wantsLargePrint = large_print;
    this.#fit();
  }

  /**
   * Shows the first position now and the rest in turn, in place of any that were waiting.
   * @param {Position[]} positions
   */
  show(...positions) {
    this.#upcoming = prefersReducedMotion() ? positions.slice(-1) : positions;
    labelSlots(this.slots, positions[positions.length - 1]);
    this.#advance(CASCADE.firstMs);
  }

  /** Skips to the end of a cascade. */
  catchUp() {
    if (this.#upcoming.length) this.show(...this.#upcoming.slice(-1));
  }

  /**
   * Holds `cards` above the others, `offset` from where they belong, and shows the face of the card that they leave.
   * @param {readonly Card[]} cards
   * @param {Point} offset
   */
  hold(cards, offset) {
    this.#held = [cards, offset];
    /** @type {Card | undefined} */
    let under;
    for (const [card, { x, y }] of this.placements) {
      if (!cards.includes(card)) {
        under = card;
        continue;
      }
      const element = this.elementOf(card);
      if (!element.classList.contains("held")) {
        this.#raise(element);
        element.classList.add("held");
        if (under) this.elementOf(under).classList.remove("covered");
      }
      element.style.translate = `${x + offset.x}px ${y + offset.y}px`;
    }
  }

  /** Lets held cards slide back. */
  release() {
    this.#held = null;
    this.mark("held", []);
    this.#draw();
  }

  /**
   * Gives `className` to these cards and slots, and to no others.
   * @param {string} className
   * @param {readonly string[]} names
   */
  mark(className, names) {
    for (const [name, element] of [...this.cards, ...this.slots]) {
      element.classList.toggle(className, names.includes(name));
    }
  }

  /**
   * Marks the cards that a move takes and what they land on, and returns both.
   * @param {Position} position
   * @param {Move} move
   */
  markMove(position, move, ofCards = "hinted", ofLanding = ofCards) {
    const cards = movingCards(position, move);
    const landing = landingFor(position, move.target, cards[0]);
    this.mark(ofCards, cards);
    this.mark(ofLanding, ofLanding === ofCards ? [...cards, landing] : [landing]);
    return { cards, landing };
  }

  /**
   * Returns the element of a card or a slot.
   * @param {string} name A card or a slot.
   */
  elementOf(name) {
    const element = this.cards.get(name) ?? this.slots.get(name);
    if (!element) throw new RangeError(`The board has no card or slot called ${name}.`);
    return element;
  }

  /**
   * Shows the next waiting position, and the one after it `delay` ms later.
   * @param {number} delay
   */
  #advance(delay) {
    clearTimeout(this.#cascadeTimer);
    this.#shown = this.#upcoming.shift() ?? this.#shown;
    if (this.#draw()) this.cardsMoved.emit();
    this.element.ariaBusy = String(this.#upcoming.length > 0);
    if (this.#upcoming.length) {
      const next = Math.max(delay * CASCADE.quickening, CASCADE.fastestMs);
      this.#cascadeTimer = setTimeout(() => this.#advance(next), delay * this.#slowness);
    } else {
      this.caughtUp.emit();
    }
  }

  /** Lays the board out for its present size, without animation. */
  #fit() {
    const { element } = this;
    const largePrint = this.#wantsLargePrint || parseFloat(getComputedStyle(element).fontSize) >= LARGE_TEXT_PX;
    this.layout = arrange(element.getBoundingClientRect(), this.variant, { ...this.#arrangement, largePrint });
    const { card, face, slots } = this.layout;
    element.classList.add("resizing");
    element.dataset.face = face;
    element.style.setProperty("--card-width", `${card.width}px`);
    element.style.setProperty("--card-height", `${card.height}px`);
    for (const [name, slot] of this.slots) {
      slot.style.translate = `${slots[name].x}px ${slots[name].y}px`;
    }
    this.#draw();
    // Measuring applies the new places while transitions are still off.
    element.getBoundingClientRect();
    element.classList.remove("resizing");
  }

  /**
   * Moves each card's element to its place.
   * @returns {boolean} Whether any card changed pile.
   */
  #draw() {
    const previous = this.placements;
    this.placements = placeCards(this.layout, this.#shown);
    let moved = false;
    /** @type {Record<string, number>} */
    const pileLayers = {};
    for (const [card, { slot, x, y, index, covered }] of this.placements) {
      const element = this.elementOf(card);
      const arrives = previous.get(card)?.slot !== slot;
      // The card that moved last is drawn on top, so no z-index has to be put back.
      if (arrives || Number(element.style.zIndex) < pileLayers[slot]) this.#raise(element);
      pileLayers[slot] = Number(element.style.zIndex);
      moved ||= arrives;
      element.style.translate = `${x}px ${y}px`;
      element.style.setProperty("--index", (index / (this.layout.card.width || 1)).toFixed(3));
      element.classList.toggle("covered", covered);
      const home = this.#shown.foundations[suitOf(card)];
      element.classList.toggle("buried", rankOf(card) < home - 1);
      element.classList.toggle("at-home", rankOf(card) <= home && !isWon(this.#shown));
      element.classList.toggle("next", rankOf(card) === home + 1);
    }
    // Held cards stay in the hand, and above any that have just moved.
    if (this.#held) {
      this.mark("held", []);
      this.hold(...this.#held);
    }
    return moved;
  }

  /**
   * Puts a card on top of all others.
   * @param {HTMLElement} element
   */
  #raise(element) {
    element.style.zIndex = String(++this.#topLayer);
  }
}

/**
 * Returns the card or empty slot that `card` would land on in the pile `target`.
 * @type {(position: Position, target: string, card: Card) => string}
 */
export function landingFor(position, target, card) {
  if (target !== HOME) return pile(position, target).at(-1) ?? target;
  const rank = position.foundations[suitOf(card)];
  return rank ? cardOf(rank, suitOf(card)) : suitOf(card);
}

/**
 * Creates the outlines that piles lie on.
 * @param {Position} position
 * @returns {Map<string, HTMLElement>} By column, free cell, or a foundation's suit.
 */
function createSlots(position) {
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

/**
 * Describes each pile on its slot, for screen readers.
 * @type {(slots: Map<string, HTMLElement>, position: Position) => void}
 */
function labelSlots(slots, position) {
  /** @type {(name: string, text: string) => void} */
  const label = (name, text) => slots.get(name)?.setAttribute("aria-label", text);
  for (const name of sourcesOf(position)) label(name, describePile(position, name));
  for (const suit of SUITS) label(suit, describeFoundation(position, suit));
}
