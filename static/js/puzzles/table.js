/** A puzzle on the table: its goal, the verdict, and then the answer. */

/** @import {Command} from "../play/protocol.js" */
/** @import {Step} from "./answer.js" */
import { copy, linkTo } from "../clipboard.js";
import { bindActions, byId, setText } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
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
  undo: gettext("A puzzle has no undo. Play on, or give up and try again."),
  restart: gettext("A puzzle has no restart. Play on, or give up and try again."),
  hint: gettext("A puzzle has no hints. Give up to see the answer."),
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
  // Translators: The moves that the player still has.
  setText("moves-left", used && puzzle?.goal === "finish" ? ngettext("{count} left.", "{count} left.", left) : "");
}

/**
 * Shows the verdict and the rating's change, once the puzzle is decided.
 * @param {Verdict} verdict
 */
function show(verdict) {
  const { outcome, rating, rating_change: change, puzzle_rating: hardness } = verdict;
  if (!outcome || stage !== "open") return;
  // Translators: A puzzle was solved, or was not.
  const heading = outcome === "solved" ? gettext("Solved!") : gettext("Missed.");
  const signed = change === null ? "" : `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  const rated = signed && gettext("Your rating: {rating} ({change})", { rating: String(rating), change: signed });
  const repeated = verdict.first_try ? "" : gettext("This try was unrated.");
  const unrated = verdict.withdrawn ? gettext("Staff withdrew this puzzle.") : repeated;
  setText("verdict", `${heading} ${rated || unrated}`.trim());
  if (verdict.withdrawn) for (const part of document.querySelectorAll("#try-again, #share-puzzle")) part.remove();
  byId("verdict", HTMLElement).classList.add(outcome === "solved" ? "good" : "bad");
  setText("why", verdict.why);
  // Translators: How hard a puzzle is, such as 1200.
  setText("puzzle-rated", hardness === null ? "" : gettext("Rated {rating}", { rating: hardness }));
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
  if (stage === "answer") return gettext("The answer is on show, so these cards cannot be played.");
  return (stage === "open" && NOT_WHILE_OPEN[type]) || "";
};
controller.changed.listen(showMovesLeft);
bindActions({ concede: () => byId("give-up-dialog", HTMLDialogElement).showModal() });
const share = document.getElementById("share-puzzle");
share?.addEventListener("click", async () => notices.show(await copy(linkTo(share.dataset.path ?? ""))));
reach("open");
showMovesLeft();
followVerdicts("puzzle", show);
