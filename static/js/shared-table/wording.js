/** What a seat has done, in words for one player. */

/** @import {Company} from "./company.js" */
/** @import {Act} from "./controller.js" */
import { gettext, ngettext } from "../i18n.js";
import { describeChange } from "../play/narration.js";

/** @typedef {Pick<Company, "you" | "seat">} Names */

/**
 * Returns what everyone is shown of an act that the cards alone do not explain, or "".
 * @type {(act: Act, names: Names) => string}
 */
export function describeAct({ last, game, isSeveral }, names) {
  const [isOwn, { name }] = [last.seat === names.you, names.seat(last.seat)];
  if (game.status === "resigned") {
    return isOwn ? gettext("You gave up this deal.") : gettext("{name} gave up this deal.", { name });
  }
  if (isSeveral) return "";
  if (last.type === "restart") {
    return isOwn ? gettext("You restarted the deal for everyone.") : gettext("{name} restarted the deal.", { name });
  }
  if (last.type === "redo") return isOwn ? "" : gettext("{name} made that move again.", { name });
  if (last.type !== "undo") return "";
  const { count = 1, undid_seat: whose = 0 } = last;
  if (count > 1) {
    if (isOwn) return ngettext("You took back {count} move.", "You took back {count} moves.", count);
    return ngettext("{name} took back {count} move.", "{name} took back {count} moves.", count, { name });
  }
  if (whose === last.seat) {
    return isOwn ? gettext("You took back your move.") : gettext("{name} took back their own move.", { name });
  }
  if (whose === names.you) return gettext("{name} took back your move.", { name });
  const other = names.seat(whose).name;
  if (isOwn) return gettext("You took back {other}'s move.", { other });
  return gettext("{name} took back {other}'s move.", { name, other });
}

/**
 * Returns what to tell a player whose own command met another seat's, or "".
 * @type {(act: Act, names: Names) => string}
 */
export function describeClash({ last, lost, isSeveral, wasForeseen }, names) {
  const [isOwn, { name }] = [last.seat === names.you, names.seat(last.seat)];
  if (wasForeseen && !isOwn && !isSeveral) return gettext("You and {name} did that at the same moment.", { name });
  if (!lost) return "";
  if (isSeveral || isOwn) return gettext("The cards had moved on, so your move went back.");
  if (lost.type === "move") return gettext("{name} was first, so your move went back.", { name });
  return gettext("{name} was first. Look again, and repeat that if you still want to.", { name });
}

/**
 * Returns what to tell a player from whose hand an act has taken `cards`.
 * @type {(act: Act, names: Names, cards: readonly string[]) => string}
 */
export function describeInterruption({ last, before, game, isSeveral }, names, cards) {
  if (isSeveral || last.type !== "move") return gettext("The cards that you had picked up are no longer free.");
  const { name } = names.seat(last.seat);
  const column = before.position.columns.findIndex((pile) => pile.includes(cards[0]));
  const isCovered = cards.every((card) => game.position.columns[column]?.includes(card));
  if (isCovered) return gettext("{name} covered the card that you had picked up.", { name });
  return gettext("{name} moved the card that you had picked up.", { name });
}

/**
 * Returns what a screen reader is told of another seat's move.
 * @type {(act: Act, names: Names) => string}
 */
export function describeOthersMove({ last, before, game, isSeveral, wasForeseen }, names) {
  if (wasForeseen) return "";
  if (isSeveral) return gettext("Several moves have been made.");
  if (!game.played.length) return "";
  const values = { name: names.seat(last.seat).name, news: describeChange({ before, game, command: last }) };
  return gettext("{name}: {news}", values);
}
