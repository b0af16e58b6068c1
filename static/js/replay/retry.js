/** A retry: one move from before a mistake, and the server's verdict on it. */

/** @import {Command} from "../play/protocol.js" */
import { byId, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { parseMove } from "../rules/rules.js";
import { followVerdicts } from "../table/exercise.js";
import { table } from "../table/main.js";

/** @typedef {{seq: number, outcome: string, text: string, better: string, better_text: string}} Judgement */

/** @type {Record<string, [heading: string, tone: string]>} Only a proof or the review makes a move bad. */
const HEADINGS = {
  good: [gettext("✓ Good move"), "good"],
  // Translators: The player has made the same move as in the game.
  same: [gettext("✗ The same again"), "bad"],
  lost: [gettext("✗ That loses"), "bad"],
  // Translators: The move has changed nothing.
  idle: [gettext("No further on"), ""],
  longer: [gettext("That wins too, but is there better?"), ""],
  unknown: [gettext("Too hard to call"), ""],
};

const { controller, board } = table;
const [tryAgain, showBetter] = ["try-again", "show-better"].map((id) => byId(id, HTMLButtonElement));
/** @type {Judgement | undefined} */
let latest;

const hasMoved = () => controller.game.moves > 0;

/**
 * Shows a verdict and the buttons that go with it. With no heading, it shows the task.
 * @type {(heading: string, detail?: string, tone?: string) => void}
 */
function say(heading, detail = "", tone = "") {
  byId("task", HTMLElement).hidden = Boolean(heading);
  byId("answer", HTMLElement).hidden = !heading;
  byId("verdict", HTMLElement).className = `verdict ${tone}`;
  setText("verdict", heading);
  setText("verdict-detail", detail);
  const [isSolved, isOver] = [tone === "good", controller.game.status !== "playing"];
  tryAgain.hidden = !hasMoved() || isOver;
  showBetter.hidden = isOver;
  tryAgain.classList.toggle("brass", !isSolved);
  byId("way-back", HTMLElement).classList.toggle("brass", isSolved);
}

function showVerdict() {
  if (!hasMoved()) return say("");
  if (latest?.seq !== controller.game.seq) return say(gettext("Checking that move…"));
  const [heading, tone] = HEADINGS[latest.outcome] ?? HEADINGS.unknown;
  say(heading, latest.text, tone);
}

function pointAtBetterMove() {
  if (!latest || (hasMoved() && !controller.send({ type: "restart" }))) return;
  board.markMove(controller.game.position, parseMove(latest.better));
  say(gettext("The better move"), latest.better_text);
}

// The address that the retry began at holds any branches that the player had made.
if (document.referrer.startsWith(`${location.origin}/analysis/?`)) {
  byId("way-back", HTMLAnchorElement).href = document.referrer;
}

controller.veto = (/** @type {Command} */ { type }) =>
  type === "move" && hasMoved() ? gettext("A retry is one move. Try again, or go back to the review.") : "";
controller.changed.listen(showVerdict);
tryAgain.addEventListener("click", () => controller.send({ type: "restart" }));
showBetter.addEventListener("click", pointAtBetterMove);
showVerdict();

followVerdicts("retry", (/** @type {Judgement} */ judgement) => {
  latest = judgement;
  showBetter.disabled = false;
  if (hasMoved()) showVerdict();
});
