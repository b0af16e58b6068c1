/** What a seat has done, in words for one player. */

/** @import {Company} from "./company.js" */
/** @import {Act} from "./controller.js" */
import { counted } from "../format.js";
import { describeChange } from "../play/narration.js";

/** @typedef {Pick<Company, "you" | "seat">} Names */

/**
 * Returns what everyone is shown of an act that the cards alone do not explain, or "".
 * @type {(act: Act, names: Names) => string}
 */
export function describeAct({ last, game, isSeveral }, names) {
  const [isOwn, { name }] = [last.seat === names.you, names.seat(last.seat)];
  if (game.status === "resigned") return isOwn ? "You gave up this deal." : `${name} gave up this deal.`;
  if (isSeveral) return "";
  if (last.type === "restart") return isOwn ? "You restarted the deal for everyone." : `${name} restarted the deal.`;
  if (last.type === "redo") return isOwn ? "" : `${name} made that move again.`;
  if (last.type !== "undo") return "";
  const { count = 1, undid_seat: whose = 0 } = last;
  const moves = counted(count, "move");
  if (count > 1) return isOwn ? `You took back ${moves}.` : `${name} took back ${moves}.`;
  if (whose === last.seat) return isOwn ? "You took back your move." : `${name} took back their own move.`;
  if (whose === names.you) return `${name} took back your move.`;
  const other = names.seat(whose).name;
  return isOwn ? `You took back ${other}'s move.` : `${name} took back ${other}'s move.`;
}

/**
 * Returns what to tell a player whose own command met another seat's, or "".
 * @type {(act: Act, names: Names) => string}
 */
export function describeClash({ last, lost, isSeveral, wasForeseen }, names) {
  const [isOwn, { name }] = [last.seat === names.you, names.seat(last.seat)];
  if (wasForeseen && !isOwn && !isSeveral) return `You and ${name} did that at the same moment.`;
  if (!lost) return "";
  if (isSeveral || isOwn) return "The cards had moved on, so your move went back.";
  if (lost.type === "move") return `${name} was first, so your move went back.`;
  return `${name} was first. Look again, and repeat that if you still want to.`;
}

/**
 * Returns what to tell a player from whose hand an act has taken `cards`.
 * @type {(act: Act, names: Names, cards: readonly string[]) => string}
 */
export function describeInterruption({ last, before, game, isSeveral }, names, cards) {
  if (isSeveral || last.type !== "move") return "The cards that you had picked up are no longer free.";
  const { name } = names.seat(last.seat);
  const column = before.position.columns.findIndex((pile) => pile.includes(cards[0]));
  const isCovered = cards.every((card) => game.position.columns[column]?.includes(card));
  if (isCovered) return `${name} covered the card that you had picked up.`;
  return `${name} moved the card that you had picked up.`;
}

/**
 * Returns what a screen reader is told of another seat's move.
 * @type {(act: Act, names: Names) => string}
 */
export function describeOthersMove({ last, before, game, isSeveral, wasForeseen }, names) {
  if (wasForeseen) return "";
  if (isSeveral) return "Several moves have been made.";
  return game.played.length ? `${names.seat(last.seat).name}: ${describeChange({ before, game, command: last })}` : "";
}
