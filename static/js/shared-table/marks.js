/** The seats' marks on the cards: what each has just moved or points at, and the arrows of their suggestions. */

/** @import {Seat} from "./company.js" */
/** @import {SharedTable} from "./main.js" */
import { createArrow } from "../board/arrow.js";
import { create } from "../dom.js";
import { movingCards } from "../rules/rules.js";

const SHOWN_MS = 8000;
// In card widths, for the first arrow and those that come on top of it.
const SIDES = [0, 0.25, -0.25, 0.12];

/**
 * Keeps the marks up to date.
 * @param {SharedTable} table
 */
export function showMarks({ controller, company, suggestions, board }) {
  const layer = create("div", { className: "arrows", ariaHidden: "true" });
  /** @type {Map<number, {cards: readonly string[], isNamed: boolean, timer: ReturnType<typeof setTimeout>}>} */
  const touched = new Map();

  /**
   * Marks cards as a seat's. Its name soon goes, since it can cover others, and so does a mark that does not stay.
   * @type {(seat: number, cards: readonly string[], options?: {stays?: boolean}) => void}
   */
  function touch(seat, cards, { stays = false } = {}) {
    clearTimeout(touched.get(seat)?.timer);
    touched.delete(seat);
    function fade() {
      if (stays) mark.isNamed = false;
      else touched.delete(seat);
      draw();
    }
    const mark = { cards, isNamed: seat !== company.you, timer: setTimeout(fade, SHOWN_MS) };
    if (cards.length) touched.set(seat, mark);
    else clearTimeout(mark.timer);
    draw();
  }

  function draw() {
    const { position } = controller.game;
    // Until a cascade ends, the cards are not where an arrow needs them.
    const standing = board.element.ariaBusy === "true" ? [] : suggestions.standing;
    /** @type {Map<string, number>} */
    const colours = new Map();
    layer.replaceChildren();
    standing.forEach(({ seat: number, move }, index) => {
      const [seat, arrow] = [company.seat(number), createArrow(board, position, move, SIDES[index])];
      Object.assign(arrow.dataset, { colour: seat.colour, initial: seat.initial });
      layer.append(arrow);
      for (const card of movingCards(position, move)) colours.set(card, seat.colour);
    });
    for (const [number, { cards, isNamed }] of touched) {
      for (const card of cards) colours.set(card, company.seat(number).colour);
      if (isNamed) addTag(company.seat(number), cards[cards.length - 1]);
    }
    for (const [card, element] of board.cards) {
      if (colours.has(card)) element.dataset.colour = String(colours.get(card));
      else delete element.dataset.colour;
    }
  }

  /**
   * Puts a seat's name at the foot of a card's pile, clear of the ranks above, and keeps it on the board.
   * @type {(seat: Seat, card: string) => void}
   */
  function addTag({ name, colour }, card) {
    const place = board.placements.get(card);
    if (!place) return;
    const lowest = Math.max(...[...board.placements.values()].filter(({ slot }) => slot === place.slot).map(({ y }) => y));
    const tag = create("span", { className: "name-tag", textContent: name });
    tag.dataset.colour = String(colour);
    layer.append(tag);
    const { width, height } = board.layout.card;
    const x = Math.min(place.x + (width - tag.offsetWidth) / 2, board.element.clientWidth - tag.offsetWidth);
    tag.style.translate = `${Math.max(x, 0)}px ${lowest + height - tag.offsetHeight}px`;
  }

  company.gestured.listen((gesture) => {
    if (gesture.type === "point") touch(gesture.seat, gesture.card ? [gesture.card] : []);
    if (gesture.type === "suggest") touch(gesture.seat, []);
  });
  controller.acted.listen(({ last, before, game }) => {
    const [move] = game.status === "playing" ? game.played : [];
    if (last.seat !== company.you) touch(last.seat, move ? movingCards(before.position, move) : [], { stays: true });
  });
  controller.returned.listen(({ seat, position, move }) => {
    if (seat !== company.you) touch(seat, movingCards(position, move), { stays: true });
  });
  // A mark must not ride along on a card that someone else has moved since.
  controller.changed.listen(({ command }) => {
    if (command?.type !== "hint") for (const seat of [...touched.keys()]) touch(seat, []);
  });
  for (const signal of [suggestions.changed, board.cardsMoved, board.caughtUp]) signal.listen(draw);
  board.element.append(layer);
  new ResizeObserver(draw).observe(board.element);
}
