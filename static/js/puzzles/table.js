/** A puzzle on the table: its goal, the verdict, and then the answer. */

/** @import {Command} from "../play/protocol.js" */
/** @import {Step} from "./answer.js" */
import { copy, linkTo } from "../clipboard.js";
import { bindActions, byId, setText } from "../dom.js";
import { HOME } from "../rules/position.js";
import { followVerdicts, showEarned, showPartsFor } from "../table/exercise.js";
import { table } from "../table/main.js";
import { prepareAnswer } from "./answer.js";

/**
 * @typedef {object} Verdict
 * @property {number} seq
 * @property {boolean} first_try
 * @property {"solved" | "failed" | null} outcome
 * @property {number | null} rating_change
 * @property {number | null} rating
 * @property {string} why
 * @property {string} reason
 * @property {Step[]} steps
 * @property {number | null} puzzle_rating
 * @property {boolean} withdrawn
 */
/** @typedef {"open" | "solved" | "failed" | "answer"} Stage */

/** @type {Partial<Record<Command["type"], string>>} Each would fail the puzzle, on a slip of the thumb. */
const NOT_WHILE_OPEN = {
  undo: "A puzzle has no undo. Play on, or give up and try again.",
  restart: "A puzzle has no restart. Play on, or give up and try again.",
  hint: "A puzzle has no hints. Give up to see the answer.",
};

const { controller, board, input, notices } = table;
const { puzzle } = controller.state;
/** @type {Stage} */
let stage = "open";

/**
 * Moves the page on to another stage.
 * @param {Stage} next
 */
function reach(next) {
  stage = document.body.dataset.stage = next;
  showPartsFor(stage);
}

function showMovesLeft() {
  const used = controller.game.history.done.filter(([move]) => move[1] !== HOME).length;
  const left = Math.max((puzzle?.moves ?? 0) - used, 0);
  setText("moves-left", used && puzzle?.goal === "finish" ? `${left} left.` : "");
}

/**
 * Shows the verdict and the rating's change, once the puzzle is decided.
 * @param {Verdict} verdict
 */
function show(verdict) {
  const { outcome, rating, rating_change: change } = verdict;
  if (!outcome || stage !== "open") return;
  const heading = outcome === "solved" ? "Solved!" : "Missed.";
  const rated = change === null ? "" : ` Your rating: ${rating} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
  const repeated = verdict.first_try ? "" : " This try was unrated.";
  const unrated = verdict.withdrawn ? " Staff withdrew this puzzle." : repeated;
  setText("verdict", heading + (rated || unrated));
  if (verdict.withdrawn) for (const part of document.querySelectorAll("#try-again, #share-puzzle")) part.remove();
  byId("verdict", HTMLElement).classList.add(outcome === "solved" ? "good" : "bad");
  setText("why", verdict.why);
  setText("puzzle-rated", verdict.puzzle_rating === null ? "" : `Rated ${verdict.puzzle_rating}`);
  reach(outcome);
  if (outcome === "solved") showEarned();
  const playAnswer = prepareAnswer(board, controller.game.history.start, verdict);
  bindActions({ answer: () => showAnswer(playAnswer) });
}

/** @param {() => void} playAnswer */
function showAnswer(playAnswer) {
  reach("answer");
  input.clear();
  notices.dismiss();
  playAnswer();
}

/** @param {Command} command */
controller.veto = ({ type }) => {
  if (stage === "answer") return "The answer is on show, so these cards cannot be played.";
  return (stage === "open" && NOT_WHILE_OPEN[type]) || "";
};
controller.changed.listen(showMovesLeft);
bindActions({ concede: () => byId("give-up-dialog", HTMLDialogElement).showModal() });
const share = document.getElementById("share-puzzle");
share?.addEventListener("click", async () => notices.show(await copy(linkTo(share.dataset.path ?? ""))));
reach("open");
showMovesLeft();
followVerdicts("puzzle", show);
