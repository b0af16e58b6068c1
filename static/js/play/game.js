/** A game as the browser sees it, and what the server will make of a command. */

/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
/** @import {Command, History, State, Status} from "./protocol.js" */
import { isWon, pile, positionIn, samePosition } from "../rules/position.js";
import { refusal } from "../rules/refusal.js";
import { autoplayLine, finishingLine, formatMove, parseMove, play } from "../rules/rules.js";
import { MAX_COMMANDS } from "./protocol.js";

/**
 * @typedef {object} Game
 * @property {number} seq
 * @property {Status} status
 * @property {Position} position
 * @property {number} moves
 * @property {number} undos
 * @property {History} history
 * @property {Pick<State, "help_allowed" | "pause_allowed" | "undo_allowed">} terms
 * @property {readonly Move[]} played The moves that the last command made.
 */

/**
 * @param {State} state
 * @returns {Game}
 */
export function gameFrom(state) {
  const { seq, status, moves, undos } = state;
  const position = positionIn(state);
  const history = state.history ?? { start: position, done: [], undone: [] };
  const { help_allowed, pause_allowed, undo_allowed } = state;
  const terms = { help_allowed, pause_allowed, undo_allowed };
  return { seq, status, position, moves, undos, history, terms, played: [] };
}

/**
 * Returns whether the server's `state` is the one that `game` predicted.
 * @type {(game: Game, state: State) => boolean}
 */
export const agrees = (game, state) =>
  game.seq === state.seq && game.status === state.status && hasSameCards(game, state);

/**
 * Returns whether pauses and hints are all that can have come between the two.
 * @type {(game: Game, state: State) => boolean}
 */
export const hasSameCards = (game, state) =>
  game.moves === state.moves && game.undos === state.undos && samePosition(game.position, state);

/** @param {{status: Status}} game */
export const isOver = ({ status }) => status !== "playing" && status !== "paused";

/** @param {Game} game */
export const canFinish = (game) => game.status === "playing" && !!finishingLine(game.position);

/**
 * Returns the game after `command`.
 * @param {Game} before
 * @param {Command} command
 * @returns {Game}
 * @throws A refusal, with the reason.
 */
export function predict(before, command) {
  requireTermsAllow(before, command);
  if (isOver(before)) throw refusal("game_over");
  if (before.status === "paused" && command.type !== "resume" && command.type !== "resign") {
    throw refusal("game_paused");
  }
  const game = { ...before, seq: before.seq + 1, played: [] };
  const { done, undone } = game.history;
  switch (command.type) {
    case "move": {
      const move = parseMove(command.move);
      const after = play(game.position, move);
      // As the server stores it: with a count only if it goes to an empty column.
      const written = pile(game.position, move.target).length ? { ...move, cards: 1 } : move;
      const sentHome = command.autoplay ? autoplayLine(after, { all: command.autoplay === "all" }) : [];
      return stepForward(game, [written, ...sentHome], []);
    }
    case "undo":
      return stepBack(game, command.count ?? 1);
    case "restart":
      return stepBack(game, done.length);
    case "redo":
      if (!undone.length) throw refusal("nothing_to_redo");
      return stepForward(game, undone[0].map(parseMove), undone.slice(1));
    case "finish":
    case "resign": {
      const line = finishingLine(game.position);
      if (line) return stepForward(game, line, []);
      if (command.type === "finish") throw refusal("not_finishable");
      return { ...game, status: "resigned" };
    }
    case "pause":
      return { ...game, status: "paused" };
    case "resume":
      if (game.status !== "paused") throw refusal("not_paused");
      return { ...game, status: "playing" };
    case "hint":
      return game;
  }
}

/**
 * Throws a refusal if the game's terms, or its limit on commands, forbid the command.
 * @type {(game: Game, command: Command) => void}
 */
function requireTermsAllow({ terms, seq }, { type }) {
  if (seq >= MAX_COMMANDS && !["finish", "resign", "resume"].includes(type)) {
    throw refusal("too_many_commands", { most: MAX_COMMANDS });
  }
  if (type === "pause" && !terms.pause_allowed) throw refusal("no_pause");
  if (type === "hint" && !terms.help_allowed) throw refusal("no_help");
  if ((type === "undo" || type === "restart") && !terms.undo_allowed) throw refusal("no_undo");
}

/**
 * Returns the game after one step, which is a move and its autoplay.
 * @type {(game: Game, played: Move[], undone: string[][]) => Game}
 */
function stepForward(game, played, undone) {
  const position = played.reduce(play, game.position);
  return {
    ...game,
    status: isWon(position) ? "won" : game.status,
    position,
    played,
    moves: game.moves + played.length,
    history: { ...game.history, done: [...game.history.done, played.map(formatMove)], undone },
  };
}

/**
 * Returns the game after undoing `count` steps.
 * @type {(game: Game, count: number) => Game}
 */
export function stepBack(game, count) {
  const { start, done, undone } = game.history;
  if (!done.length || count < 1) throw refusal("nothing_to_undo");
  if (count > done.length) throw refusal("too_few_to_undo", { most: done.length, asked: count });
  const [kept, takenBack] = [done.slice(0, -count), done.slice(-count)];
  return {
    ...game,
    position: kept.flat().map(parseMove).reduce(play, start),
    moves: game.moves - takenBack.flat().length,
    undos: game.undos + count,
    history: { start, done: kept, undone: [...takenBack, ...undone] },
  };
}
