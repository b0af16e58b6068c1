/** `Suggestions`: the move that each seat has suggested for the cards as they lie. */

/** @import {Move} from "../rules/rules.js" */
/** @import {Company} from "./company.js" */
/** @import {SharedController} from "./controller.js" */
import { Refusal, attempt } from "../rules/refusal.js";
import { movingCards, parseMove } from "../rules/rules.js";
import { Signal } from "../signal.js";

/** @typedef {{seat: number, move: Move}} Suggestion */

export class Suggestions {
  /** @type {Signal} */
  changed = new Signal();
  /** Whether the player's next move is only to be suggested, though they could make it. */
  isNextSuggested = false;

  #controller;
  #company;
  /** @type {Map<number, {move: string, seq: number}>} By seat, the newest last. */
  #made = new Map();

  /**
   * @param {SharedController} controller
   * @param {Company} company
   */
  constructor(controller, company) {
    this.#controller = controller;
    this.#company = company;
    company.gestured.listen((gesture) => {
      if (gesture.type === "suggest") this.#note(gesture.seat, gesture.move, gesture.seq ?? controller.state.seq);
      if (gesture.type === "decline") this.#note(gesture.from_seat, null, 0);
    });
    // The server keeps none, so whoever has just come is told again.
    company.changed.listen((before) => {
      const wasHere = new Set(before.seats.filter(({ present }) => present).map(({ seat }) => seat));
      if (company.table.seats.some(({ seat, present }) => present && !wasHere.has(seat))) this.repeat();
    });
    for (const signal of [controller.changed, controller.confirmed]) signal.listen(() => this.changed.emit());
  }

  /**
   * Returns those that hold for the cards on show, the newest last. One may come before its position does.
   * @returns {Suggestion[]}
   */
  get standing() {
    const { game, state, cardsSince, unsentMoves } = this.#controller;
    if (game.status !== "playing" || unsentMoves) return [];
    const seated = this.#company.table.seats.map(({ seat }) => seat);
    return [...this.#made]
      .filter(([seat, { seq }]) => seated.includes(seat) && cardsSince <= seq && seq <= state.seq)
      .map(([seat, { move }]) => ({ seat, move: parseMove(move) }))
      .filter(({ move }) => !(attempt(() => movingCards(game.position, move)) instanceof Refusal));
  }

  get own() {
    return this.standing.find(({ seat }) => seat === this.#company.you);
  }

  /** Returns the newest that this seat could play. */
  get offered() {
    const others = this.standing.filter(({ seat }) => seat !== this.#company.you);
    return this.#controller.allows("move") ? others.at(-1) : undefined;
  }

  /** @param {boolean} isOn */
  suggestNext(isOn) {
    this.isNextSuggested = isOn;
    this.changed.emit();
  }

  /**
   * Suggests a move in place of this seat's last suggestion, or with null takes that back.
   * @param {string | null} move
   */
  make(move) {
    const { seq } = this.#controller.game;
    this.isNextSuggested = false;
    this.#company.stopPointing();
    this.#company.send({ type: "suggest", move, seq });
    this.#note(this.#company.you, move, seq);
  }

  /** Sends this seat's suggestion again, if it still holds. */
  repeat() {
    const own = this.own && this.#made.get(this.#company.you);
    if (own) this.#company.send({ type: "suggest", ...own });
  }

  /**
   * Says no to a seat's suggestion, which takes it off every screen.
   * @param {number} seat
   */
  decline(seat) {
    this.#company.send({ type: "decline", from_seat: seat });
    this.#note(seat, null, 0);
  }

  /** @type {(seat: number, move: string | null, seq: number) => void} */
  #note(seat, move, seq) {
    this.#made.delete(seat);
    if (move) this.#made.set(seat, { move, seq });
    this.changed.emit();
  }
}
