/** What the rules forbid: the same reasons, fields and sentences as the engine's errors. */

/** @import {Values} from "../i18n.js" */
import { fill, gettext, npgettext } from "../i18n.js";
import { cardNoun, pileNoun } from "./names.js";
import { WORDINGS } from "./wordings.js";

const REASONS = {
  ...WORDINGS,
  // The browser's own: a double-click names no cell.
  every_cell_taken: ["illegal_move", gettext("Every free cell is taken.")],
  no_cells: ["illegal_move", gettext("This game has no free cells.")],
};

/**
 * Returns a field in words, as the `phrases` of `games/engine/errors.py` do.
 * @type {(reason: string, name: string, value: any) => Values[string]}
 */
function phrase(reason, name, value) {
  if (["card", "under", "needed"].includes(name)) return cardNoun(value);
  if (name === "pile") return pileNoun(value);
  if (name === "cells") return npgettext("in a refusal", "{count} free cell", "{count} free cells", value);
  if (name === "fitting") return npgettext("in a refusal", "{count} card", "{count} cards", value);
  if (name !== "columns" || reason === "no_such_pile") return value;
  return reason === "run_too_long"
    ? npgettext("in a refusal", "{count} empty column", "{count} empty columns", value)
    : npgettext("in a refusal", "{count} other empty column", "{count} other empty columns", value);
}

export class Refusal extends Error {
  /**
   * @param {keyof typeof REASONS} reason
   * @param {Record<string, string | number>} fields
   */
  constructor(reason, fields) {
    const [code, wording] = REASONS[reason];
    const phrased = Object.entries(fields).map(([name, value]) => [name, phrase(reason, name, value)]);
    super(fill(wording, Object.fromEntries(phrased)));
    this.code = code;
    this.reason = reason;
    this.fields = fields;
  }
}

/** @type {(reason: keyof typeof REASONS, fields?: Record<string, string | number>) => Refusal} */
export const refusal = (reason, fields = {}) => new Refusal(reason, fields);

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
