/** What the rules forbid, and its wording: the same reasons and sentences as the engine's errors. */

/** @import {Card} from "./cards.js" */
import { counted } from "../format.js";
import { cardName } from "./cards.js";
import { pileName } from "./position.js";

/** @typedef {{length: number, cells: number, columns: number, limit: number}} RunLimit */

const BY_CODE = {
  bad_message: {
    /** @param {{pile: string, columns: number, cells: number}} fields */
    no_such_pile: ({ pile, columns, cells }) =>
      `There is no ${pileName(pile)}. This game has ${columns} columns and ${counted(cells, "free cell")}.`,
  },
  illegal_move: {
    /** @param {{pile: string}} fields */
    empty_source: ({ pile }) => `There is no card in ${pileName(pile)}.`,
    /** @param {{card: Card, pile: string}} fields */
    already_there: ({ card, pile }) => `The ${cardName(card)} is already in ${pileName(pile)}.`,
    /** @param {{pile: string}} fields */
    one_card_only: ({ pile }) => `Only one card at a time can go to ${pileName(pile)}.`,
    /** @param {{card: Card, needed: Card}} fields */
    not_next_home: ({ card, needed }) =>
      `The ${cardName(card)} cannot go home before the ${cardName(needed)}.`,
    /** @param {{pile: string}} fields */
    cell_taken: ({ pile }) => `Free cell ${pile} is taken.`,
    /** @param {{card: Card, under: Card}} fields */
    card_does_not_fit: ({ card, under }) =>
      `The ${cardName(card)} does not fit on the ${cardName(under)}. Columns build down in alternating colours.`,
    /** @param {{under: Card}} fields */
    run_does_not_fit: ({ under }) =>
      `That run does not fit on the ${cardName(under)}. Columns build down in alternating colours.`,
    /** @param {{under: Card, fitting: number, asked: number}} fields */
    wrong_count: ({ under, fitting, asked }) =>
      `The ${cardName(under)} takes ${counted(fitting, "card")} from there, not ${asked}.`,
    /** @param {{asked: number, pile: string, longest: number}} fields */
    no_such_run: ({ asked, pile, longest }) =>
      `There is no run of ${asked} cards in ${pileName(pile)}, only of ${longest}.`,
    // The browser's own: a double-click names no cell.
    every_cell_taken: () => "Every free cell is taken.",
    no_cells: () => "This game has no free cells.",
  },
  run_too_long: {
    /** @param {RunLimit} fields */
    run_too_long: ({ length, cells, columns, limit }) =>
      `That run has ${length} cards. With ${counted(cells, "free cell")} ` +
      `and ${counted(columns, "empty column")} you can move ${limit}.`,
    /** @param {RunLimit} fields */
    run_too_long_for_empty_column: ({ length, cells, columns, limit }) =>
      `That run has ${length} cards. With ${counted(cells, "free cell")} ` +
      `and ${counted(columns, "other empty column")} you can move ${limit}.`,
  },
  not_allowed: {
    game_over: () => "This game is over.",
    game_paused: () => "The game is paused. Resume it first.",
    not_paused: () => "The game is not paused.",
    nothing_to_undo: () => "There is nothing to undo.",
    /** @param {{most: number, asked: number}} fields */
    too_few_to_undo: ({ most, asked }) => `You can undo ${most} at most, not ${asked}.`,
    nothing_to_redo: () => "There is nothing to redo.",
    not_finishable: () => "Moves to the foundations alone cannot win from here yet.",
    no_pause: () => "This game cannot be paused.",
    no_undo: () => "Moves cannot be taken back in this game.",
    /** @param {{most: number}} fields */
    too_many_commands: ({ most }) =>
      `A game takes ${most.toLocaleString("en")} commands at most. You can still finish or give up.`,
    no_help: () => "The solver does not help in this game.",
  },
};
const WORDING = { ...BY_CODE.bad_message, ...BY_CODE.illegal_move, ...BY_CODE.run_too_long, ...BY_CODE.not_allowed };

export class Refusal extends Error {
  /**
   * @param {keyof typeof WORDING} reason
   * @param {any} fields
   */
  constructor(reason, fields) {
    super(WORDING[reason](fields));
    this.code = Object.entries(BY_CODE).find(([, reasons]) => reason in reasons)?.[0];
    this.reason = reason;
    this.fields = fields;
  }
}

/**
 * Creates a `Refusal`, with its fields type-checked against its sentence.
 * @template {keyof typeof WORDING} Reason
 * @param {Reason} reason
 * @param {Parameters<(typeof WORDING)[Reason]>} fields Those that its sentence needs.
 */
export const refusal = (reason, ...fields) => new Refusal(reason, fields[0] ?? {});

/**
 * Returns the result of `action`, or the refusal that it threw.
 * @template T
 * @param {() => T} action
 * @returns {T | Refusal}
 */
export function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
