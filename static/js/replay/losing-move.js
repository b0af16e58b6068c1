/** The one finding of a review that says why a game was lost, with the cards at that point. */

/** @import {Position} from "../rules/position.js" */
import { Board } from "../board/board.js";
import { byId, setText } from "../dom.js";
import { counted } from "../format.js";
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
    if (verdict !== "winnable") return "The solver could not tell which move, if any, lost the game.";
    return `No move lost it. It could still be won from here${best ? `, in ${counted(best, "move")}` : ""}.`;
  }
  const move = line[number - 1];
  board.markMove(position, move);
  const better = winning_line && describeMove(position, parseMove(winning_line.split(" ")[0]));
  const instead = better ? ` Instead, ${better} would have kept it winnable.` : "";
  const why = `${mistakes[0].reason.text} After it, no line wins.`;
  return `Move ${number} lost the game: ${describeMove(position, move)}. ${why}${instead}`;
}
