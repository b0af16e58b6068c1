/** The answer, on the board a step at a time, with controls to pause and step. The game itself stays as it is. */

/** @import {Board} from "../board/board.js" */
/** @import {Frame} from "../replay/timeline.js" */
/** @import {Position} from "../rules/position.js" */
import { cancelAnimations } from "../board/animations.js";
import { bindActions, buttonsFor, setText } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { describeMove } from "../play/narration.js";
import { Playback } from "../replay/playback.js";
import { parseMove, play, positionsAlong } from "../rules/rules.js";

/** @typedef {{line: string, text: string}} Step */
/** @typedef {{steps: Step[], reason: string}} Answer */

const STEP_MS = 3200;

/**
 * Sets up the controls, and returns a function that plays the answer from its start.
 * @type {(board: Board, start: Position, answer: Answer) => () => void}
 */
export function prepareAnswer(board, start, answer) {
  const lines = answer.steps.map(({ line }) => line.split(" ").map(parseMove));
  const playback = new Playback(framesOf(start, answer));
  playback.setSpeed(1);
  let shown = -1;

  function pointAtNextMove() {
    if (lines[shown]) board.markMove(playback.frame.position, lines[shown][0]);
  }

  function render() {
    const { frames, frame, index, last, playing } = playback;
    if (index !== shown) {
      const isNext = index > 0 && index === shown + 1;
      const positions = isNext ? positionsAlong(frames[shown].position, lines[shown]) : [frame.position];
      shown = index;
      board.mark("hinted", []);
      board.show(...positions);
    }
    setText("answer-heading", frame.label);
    setText("answer-step", frame.caption);
    setText("answer-play-label", playing ? gettext("Pause") : pgettext("playback", "Play"));
    buttonsFor("answer-play")[0].querySelector("use")?.setAttribute("href", playing ? "#icon-pause" : "#icon-play");
    // Not `disabled`, which would take the keyboard's focus off the button that has just been pressed.
    buttonsFor("answer-back")[0].ariaDisabled = String(index === 0);
    buttonsFor("answer-forward")[0].ariaDisabled = String(index === last);
  }

  playback.changed.listen(render);
  board.caughtUp.listen(pointAtNextMove);
  bindActions({
    "answer-back": () => playback.seek(playback.index - 1),
    "answer-play": () => playback.toggle(),
    "answer-forward": () => playback.seek(playback.index + 1),
  });
  return () => {
    cancelAnimations(board);
    playback.playFrom(0);
  };
}

/**
 * Returns the position before each step, with its words; and then the one that they lead to.
 * @type {(position: Position, answer: Answer) => Frame[]}
 */
function framesOf(position, { steps, reason }) {
  let first = "";
  /** @type {(index: number, label: string, caption: string) => Frame} */
  const frameAt = (index, label, caption) => ({ position, moves: index, elapsedMs: index * STEP_MS, label, caption });
  const frames = steps.map(({ line, text }, index) => {
    const moves = line.split(" ").map(parseMove);
    const words = describeMove(position, moves[0]);
    const heading = gettext("The answer: step {number} of {total}", { number: index + 1, total: steps.length });
    const move = gettext("{move}.", { move: words });
    const frame = frameAt(index, heading, `${move} ${text}`);
    first ||= words;
    position = moves.reduce(play, position);
    return frame;
  });
  // Translators: The first move of a puzzle's answer, such as "7 of hearts to free cell a".
  const opening = steps.length > 1 ? gettext("{move}, first.", { move: first }) : gettext("{move}.", { move: first });
  return [...frames, frameAt(steps.length, gettext("The answer"), `${opening} ${reason}`)];
}
