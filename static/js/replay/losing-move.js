/** The one finding of a review that says why a game was lost, with the cards at that point. */

/** @import {Position} from "../rules/position.js" */
import { Board } from "../board/board.js";
import { byId, setText } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { describeMove } from "../play/narration.js";
import { pagePreferences } from "../preferences.js";
import { parseMove, play } from "../rules/rules.js";
import { apiGet } from "../site.js";
import { awaitReview, whyNoReview } from "./fetch-review.js";

/**
 * @typedef {object} Findings
 * @property {number | null} losing_move
 * @property {string | null} winning_line
 * @property {{reason: {text: string}}[]} mistakes The losing move comes first.
 * @property {{verdict: string, best: number | null}[]} positions
 */

const path = `games/${byId("losing-move", HTMLElement).dataset.game}`;
const response = await awaitReview(`/api/v1/${path}/review`);
const log = response?.ok && (await apiGet(`${path}/history`));
setText("finding", response && log ? explain(await response.json(), log) : await whyNoReview(response));

/**
 * Shows the position before the losing move on a board, and returns the explanation.
 * @type {(findings: Findings, log: {start: Position, line: string}) => string}
 */
function explain({ losing_move: number, winning_line, positions, mistakes }, log) {
  const line = log.line.split(" ").filter(Boolean).map(parseMove);
  const position = line.slice(0, number ? number - 1 : undefined).reduce(play, log.start);
  const element = Object.assign(byId("losing-board", HTMLElement), { hidden: false });
  const board = new Board(element, position);
  board.setAppearance(pagePreferences().values);
  if (!number) {
    const { verdict, best } = positions[positions.length - 1];
    if (verdict !== "winnable") return gettext("The solver could not tell which move, if any, lost the game.");
    // Translators: "it" is the game.
    if (!best) return gettext("No move lost it. It could still be won from here.");
    // Translators: "it" is the game.
    return ngettext(
      "No move lost it. It could still be won from here, in {count} move.",
      "No move lost it. It could still be won from here, in {count} moves.",
      best,
    );
  }
  const move = line[number - 1];
  board.markMove(position, move);
  const better = winning_line && describeMove(position, parseMove(winning_line.split(" ")[0]));
  return [
    // Translators: {move} names a move, such as "7 of hearts to free cell a".
    gettext("Move {number} lost the game: {move}.", { number, move: describeMove(position, move) }),
    mistakes[0].reason.text,
    // Translators: "it" is the move that lost the game.
    gettext("After it, no line wins."),
    // Translators: {move} names a move, such as "7 of hearts to free cell a".
    ...(better ? [gettext("Another move would have kept it winnable: {move}.", { move: better })] : []),
  ].join(" ");
}
