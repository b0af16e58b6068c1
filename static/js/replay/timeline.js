/** A game's log as frames to step through, one card movement each. */

/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
import { gettext, ngettext, pgettext } from "../i18n.js";
import { rankShown } from "../board/deck.js";
import { describeMove } from "../play/narration.js";
import { HOME, isCell, pile } from "../rules/position.js";
import { movingCards, parseMove, play } from "../rules/rules.js";

/**
 * @typedef {object} Log What the history route answers.
 * @property {Position} start
 * @property {{type: string, played: string[], count: number, elapsed_ms: number, seat?: number | null}[]} commands
 */

/** @typedef {{name: string, colour: number}} Seat */

/**
 * @typedef {object} Frame
 * @property {Position} position
 * @property {number} moves
 * @property {number} elapsedMs
 * @property {string} label Short, for the list of moves.
 * @property {boolean} [wentHome]
 * @property {string} caption
 * @property {Seat} [seat] Who did it, in a game that several people played.
 */

/**
 * Turns a log into frames.
 * @param {Log} log
 * @param {Record<number, Seat>} [seats] By their numbers.
 * @returns {{line: Frame[], everything: Frame[]}} The final line, and all play with its undos.
 */
export function timelines({ start, commands }, seats = {}) {
  // Translators: The cards as they were dealt, before the first move.
  const dealt = { label: pgettext("list of moves", "deal"), caption: gettext("The deal") };
  /** @type {Frame[][]} The deal, then each step that has not been taken back. */
  const steps = [[{ position: start, moves: 0, elapsedMs: 0, ...dealt }]];
  const everything = [...steps[0]];
  const latest = () => steps[steps.length - 1].slice(-1)[0];

  for (const { type, played, count, elapsed_ms: elapsedMs, seat: number } of commands) {
    const seat = seats[number ?? 0];
    if (count) {
      steps.length -= count;
      const [label, caption] =
        type === "restart"
          ? [pgettext("list of moves", "restart"), gettext("Restart")]
          : [pgettext("list of moves", "undo"), ngettext("Undo {count} move", "Undo {count} moves", count)];
      everything.push({ ...latest(), elapsedMs, label, caption, seat });
    } else if (played.length) {
      const step = framesAfter({ ...latest(), elapsedMs }, played).map((frame) => ({ ...frame, seat }));
      steps.push(step);
      everything.push(...step);
    }
  }
  return { line: steps.flat(), everything };
}

/**
 * Returns a frame for each move that is played from `frame`.
 * @type {(frame: Frame, played: string[]) => Frame[]}
 */
export function framesAfter({ position, moves, elapsedMs }, played) {
  return played.map((notation) => {
    const move = parseMove(notation);
    const caption = describeMove(position, move);
    const label = abbreviate(position, move);
    position = play(position, move);
    return { position, moves: ++moves, elapsedMs, label, caption, wentHome: move.target === HOME };
  });
}

/**
 * Returns a card as "7♥". The selector keeps the suit from becoming an emoji.
 * @param {string} card
 */
export const shortName = (card) => `${rankShown(card)}${"♣♦♥♠"["CDHS".indexOf(card[1])]}\uFE0E`;

/**
 * Returns a move's short label, such as "7♥ to cell".
 * @type {(position: Position, move: Move) => string}
 */
export function abbreviate(position, move) {
  const card = shortName(movingCards(position, move)[0]);
  // Translators: A move in a narrow list. {card} is such as "7♥", and it goes home.
  if (move.target === HOME) return pgettext("list of moves", "{card} home", { card });
  // Translators: A move in a narrow list. {card} is such as "7♥", and it goes to a free cell.
  if (isCell(move.target)) return pgettext("list of moves", "{card} to cell", { card });
  const under = pile(position, move.target).at(-1);
  // Translators: A move in a narrow list, such as "7♥ on 8♣".
  if (under) return pgettext("list of moves", "{card} on {under}", { card, under: shortName(under) });
  // Translators: A move in a narrow list. {card} is such as "7♥", and it goes to an empty column.
  return pgettext("list of moves", "{card} to space", { card });
}
