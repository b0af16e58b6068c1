/** A lesson's table: its words and buttons follow the server's verdict. */

/** @import {Command} from "../play/protocol.js" */
import { animateHint, cancelAnimations } from "../board/animations.js";
import { byId, setText } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { describeMove } from "../play/narration.js";
import { rankOf, suitOf } from "../rules/cards.js";
import { parseMove } from "../rules/rules.js";
import { followVerdicts, showEarned, showPartsFor } from "../table/exercise.js";
import { table } from "../table/main.js";
import { closeOffer } from "../table/offers.js";

/**
 * @typedef {object} Verdict
 * @property {number} seq
 * @property {"open" | "wrong" | "done" | "closed"} status
 * @property {string} says
 * @property {string | null} move
 * @property {number} undos
 */

const NO_CONNECTION = gettext("Your moves will be checked when the connection is back.");
const { controller, connection, board, input, notices, preferences } = table;
/** @type {{is_guided: boolean, wanted: string[], refused: Record<string, string>, advised_moves: number | null}} */
const lesson = JSON.parse(byId("lesson", HTMLScriptElement).text);
const [showMe, takeBack] = [byId("show-me", HTMLButtonElement), byId("take-back", HTMLButtonElement)];

/** @type {Verdict} */
let verdict = { seq: -1, status: "open", says: "", move: null, undos: 0 };
let nudge = ""; // for a move that the rules refused

const isCurrent = () => verdict.seq === controller.game.seq;
/** @param {string} card */
const isHome = (card) => rankOf(card) <= input.position.foundations[suitOf(card)];

function render() {
  const { status, undos, move } = verdict;
  const isCutOff = !isCurrent() && controller.game.seq > 0 && connection.status !== "online";
  const says = isCutOff && status !== "done" ? NO_CONNECTION : nudge || verdict.says;
  const isOpening = lesson.is_guided && status === "open" && !controller.game.moves;
  setText("says", says);
  byId("says", HTMLElement).classList.toggle("nudge", Boolean(nudge) || status === "wrong");
  byId("lesson-text", HTMLElement).hidden = Boolean(says) && !isOpening;
  showPartsFor(status);
  showMe.disabled = !isCurrent() || !move;
  takeBack.disabled = !isCurrent();
  takeBack.textContent =
    undos > 1 ? ngettext("Undo {count} move", "Undo {count} moves", undos) : gettext("Take it back");
  board.mark("wanted", lesson.wanted.filter((card) => !isHome(card)));
  document.body.dataset.lesson = isCurrent() ? status : "judging";
}

/** Marks the right move's cards and where they go, until something is played. Returns them and their words. */
function point() {
  if (!verdict.move) return null;
  const { position } = input;
  const move = parseMove(verdict.move);
  return { ...board.markMove(position, move, "guided", "aimed-at"), words: describeMove(position, move) };
}

// In a drill, autoplay would make the very moves that are being taught.
const fixAutoplay = () => (input.autoplay = lesson.is_guided);
preferences.changed.listen(fixAutoplay);
fixAutoplay();

/** @param {Command} command */
controller.veto = ({ type }) =>
  ["move", "finish"].includes(type) && isCurrent() && verdict.status === "wrong"
    // Translators: "that" is a wrong move.
    ? gettext("Take that back first.")
    : "";

input.refused.listen(({ reason }) => {
  const isAdviceDue = controller.game.moves < (lesson.advised_moves ?? Infinity);
  if (verdict.status === "open" && isAdviceDue) nudge = lesson.refused[reason] ?? "";
  render();
});
controller.changed.listen(() => {
  nudge = "";
  if (!isCurrent()) for (const mark of ["guided", "aimed-at"]) board.mark(mark, []);
  render();
});
connection.statusChanged.listen(render);

takeBack.addEventListener("click", () => controller.send({ type: "undo", count: verdict.undos }));
showMe.addEventListener("click", () => {
  const shown = point();
  if (!shown) return;
  input.clear();
  board.catchUp();
  cancelAnimations(board);
  animateHint(board, shown.cards, shown.landing);
  // Translators: {move} names a move, such as "7 of hearts to free cell a".
  notices.show(gettext("{move}.", { move: shown.words }));
});

followVerdicts("lesson", (/** @type {Verdict} */ fresh) => {
  verdict = fresh;
  if (lesson.is_guided) point();
  if (verdict.status === "done") showEarned();
  if (verdict.status === "wrong") notices.dismiss(); // a dead end's buttons would repeat ours
  render();
});
render();
closeOffer();
