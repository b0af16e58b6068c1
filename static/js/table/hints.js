/**
 * Help with a game: the solver's hints and its "still winnable" light, which make the game assisted;
 * and legal moves and dead ends, which are free.
 */

/** @import {Controller} from "../play/controller.js" */
/** @import {Hint} from "../play/protocol.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Move} from "../rules/rules.js" */
/** @import {Notices, Offers} from "./notices.js" */
/** @import {Table} from "./table.js" */
import { animateHint, cancelAnimations } from "../board/animations.js";
import { bindActions, buttonsFor, byId } from "../dom.js";
import { sentences } from "../format.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { canFinish } from "../play/game.js";
import { rankedMoves } from "../play/intents.js";
import { describeDeadEnd, describeMove } from "../play/narration.js";
import { samePosition } from "../rules/position.js";
import { parseMove } from "../rules/rules.js";
import { apiGet } from "../site.js";
import { sleep } from "../time.js";

/**
 * @typedef {object} Advice For one position.
 * @property {Move[]} moves
 * @property {number} shown
 * @property {Hint} [hint] Absent if the solver was not asked.
 * @property {string} preface
 */

const NO_CONNECTION = gettext("Hints need a connection.");
const PREFACES = {
  winnable: "",
  lost: gettext("This position cannot be won."),
  unknown: gettext("The solver could not tell whether this can be won."),
};
/** @type {Record<string, string>} */
const LIGHT_LABELS = {
  winnable: gettext("Still winnable"),
  // Translators: On the "still winnable" light: this position cannot be won.
  lost: pgettext("position", "Lost"),
  // Translators: The solver does not know whether the position can be won.
  unknown: gettext("Cannot tell"),
  checking: gettext("Checking…"),
  offline: gettext("No answer"),
};
const RETRY_MS = 5000;

export class Hints {
  #table;
  /** @type {Advice | null} */
  #advice = null;
  /** @type {number | null} The `seq` of the hint that the solver is working on. */
  #awaited = null;
  /** @type {Position | null} Where the player asked for a hint that was then lost with the socket. */
  #owedAt = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const { controller, connection, board } = table;
    controller.changed.listen(() => this.#forget());
    controller.hinted.listen((hint) => this.#receive(hint));
    connection.statusChanged.listen((status) => (status === "online" ? this.#reconnected() : this.#disconnected()));
    board.element.addEventListener("pointerdown", () => board.mark("hinted", []));
    bindActions({ "hint-legal": () => this.#offerLegalMoves(), "hint-solver": () => this.#agree() });
  }

  /** Shows a move, or the next one. */
  next() {
    const { controller, notices } = this.#table;
    const { game, state } = controller;
    if (game.status !== "playing") return;
    if (this.#advice) this.#showNext(this.#advice);
    else if (this.#awaited !== null) notices.show(gettext("Still looking…"));
    else if (canFinish(game)) notices.show(gettext("Every card can go home. Press Auto-finish."));
    else if (!state.undo_allowed && describeDeadEnd(game.position)) showDeadEnd(controller, notices);
    else if (!state.help_allowed) this.#offerLegalMoves();
    else this.#seekWin();
  }

  /** Asks the solver, but first the player if that would cost their rank. */
  #seekWin() {
    const { controller, connection, preferences, input } = this.#table;
    const { contest, ranked } = controller.state;
    // With a card selected, H may have been meant as "home".
    const mustAsk = contest || preferences.values.ask_before_hint || input.selection;
    if (ranked && mustAsk && connection.status === "online") this.#askWhich();
    else this.#askSolver();
  }

  /** Opens the dialog that offers the legal moves or the winning one. */
  #askWhich() {
    const { contest } = this.#table.controller.state;
    byId("hint-in-contest", HTMLElement).hidden = !contest;
    byId("hint-in-casual", HTMLElement).hidden = byId("hint-remember", HTMLElement).hidden = contest;
    byId("hint-never-ask", HTMLInputElement).checked = false;
    byId("hint-dialog", HTMLDialogElement).showModal();
  }

  /** Asks the solver, now that the player has chosen the winning move. */
  #agree() {
    if (byId("hint-never-ask", HTMLInputElement).checked) this.#table.preferences.update({ ask_before_hint: false });
    this.#askSolver();
  }

  #askSolver() {
    const { controller, connection, notices } = this.#table;
    if (connection.status !== "online") return this.#offerLegalMoves(NO_CONNECTION);
    if (!controller.send({ type: "hint" })) return;
    this.#awaited = controller.game.seq;
    notices.show(gettext("Looking for a way to win…"));
  }

  #forget() {
    this.#advice = this.#awaited = null;
    this.#table.input.winningMove = undefined;
    this.#table.board.mark("hinted", []);
  }

  /** Falls back to legal moves when the socket closes, since a hint that was on its way is lost. */
  #disconnected() {
    if (this.#awaited === null) return;
    this.#awaited = null;
    this.#owedAt = this.#table.input.position;
    // Translators: "This one" is a request for a hint, which costs the game its rank.
    const cost = this.#table.controller.state.ranked && gettext("If this one arrived, it still counts.");
    this.#offerLegalMoves(sentences(NO_CONNECTION, cost));
  }

  /** Asks again for a hint that was charged for but lost with the socket. */
  #reconnected() {
    const { controller, input } = this.#table;
    const owedAt = this.#owedAt;
    this.#owedAt = null;
    if (this.#advice?.preface.startsWith(NO_CONNECTION)) this.#forget();
    // If it was stored, it has cost the rank already.
    if (owedAt && input.canPlay && controller.state.assisted && samePosition(owedAt, input.position)) this.#askSolver();
  }

  /** @param {Hint} hint */
  #receive(hint) {
    if (hint.seq !== this.#awaited) return;
    this.#awaited = null;
    this.#advice = { moves: hint.moves.map(parseMove), shown: 0, hint, preface: PREFACES[hint.verdict] };
    if (hint.text) this.#table.input.winningMove = this.#advice.moves[0];
    if (hint.verdict === "lost") this.#table.notices.show(describeLost(hint), this.#undoOffer(hint));
    else this.#showNext(this.#advice);
  }

  #offerLegalMoves(preface = "") {
    this.#advice = { moves: rankedMoves(this.#table.input.position), shown: 0, preface };
    this.#showNext(this.#advice);
  }

  /**
   * Marks the next move of `advice` on the board, and describes it.
   * @param {Advice} advice
   */
  #showNext(advice) {
    const { controller, board, input, notices } = this.#table;
    const { moves, hint, preface } = advice;
    const { position } = input;
    if (hint?.verdict === "lost" && !moves.length) return notices.show(describeLost(hint), this.#undoOffer(hint));
    if (!moves.length) return showDeadEnd(controller, notices);
    const index = advice.shown++ % moves.length;
    // After the last legal move, Hint leads to the solver again.
    if (!hint && index === moves.length - 1) this.#advice = null;
    input.clear();
    board.catchUp();
    const { cards, landing } = board.markMove(position, moves[index]);
    cancelAnimations(board);
    animateHint(board, cards, landing);
    const why = index === 0 && hint?.text;
    const values = { move: describeMove(position, moves[index]), number: index + 1, total: moves.length };
    // Translators: {move} is such as "7 of hearts to column 3".
    const asWinning = gettext("Winning move: {move}.", values);
    // Translators: {move} is such as "7 of hearts to column 3".
    const asLegal = gettext("Legal move {number} of {total}: {move}.", values);
    const mayWin = hint ? hint.text && !why : !preface && controller.state.help_allowed;
    const toWin = () => (hint ? this.#showNext(Object.assign(advice, { shown: 0 })) : this.#seekWin());
    const offers = mayWin ? { [gettext("Winning move")]: toWin } : this.#undoOffer(hint);
    notices.show(sentences(preface, why ? asWinning : asLegal, why), offers);
  }

  /**
   * Returns a button that undoes to the last winnable position, if the hint knows one.
   * @param {Hint} [hint]
   * @returns {Offers}
   */
  #undoOffer(hint) {
    const count = hint?.rewind;
    if (!count || !this.#table.controller.allows("undo")) return {};
    const label = ngettext("Undo {count} move", "Undo {count} moves", count);
    return { [label]: () => this.#table.controller.send({ type: "undo", count }) };
  }
}

/** @param {Hint} hint */
function describeLost({ rewind }) {
  // Translators: After "This position cannot be won."
  return sentences(PREFACES.lost, rewind && gettext("An earlier one can."));
}

/**
 * Tells the player if no useful move is left, and offers the ways out.
 * @type {(controller: Controller, notices: Notices) => void}
 */
export function showDeadEnd(controller, notices) {
  const { status, position } = controller.game;
  const text = status === "playing" && describeDeadEnd(position);
  if (!text) return;
  if (controller.state.undo_allowed) {
    const offers = {
      [gettext("Undo")]: () => controller.send({ type: "undo" }),
      [gettext("Restart")]: () => controller.send({ type: "restart" }),
    };
    const mayGoBack = controller.game.history.done.length && !controller.veto({ type: "undo" });
    const review = document.querySelector("#result-dialog a[href^='/analysis/']");
    const mayReview = review instanceof HTMLElement && controller.allows("resign");
    const toReview = mayReview && { [pgettext("verb", "Review")]: () => giveUpFor(review, controller, notices) };
    const ask = matchMedia("(width > 32rem)").matches && buttonsFor("ask")[0];
    const toAsk = ask && { [gettext("Ask a friend")]: () => ask.click() };
    notices.show(text, { ...(mayGoBack && offers), ...toReview, ...toAsk });
  } else {
    const giveUp = () => controller.send({ type: "resign" });
    const lost = gettext("With no undo, this game is lost.");
    notices.keepShowing(sentences(text, lost), { [gettext("End the game")]: giveUp });
  }
}

/**
 * Asks whether to give up, since only a game that is over has a review, and then follows its link.
 * @type {(review: HTMLElement, controller: Controller, notices: Notices) => void}
 */
function giveUpFor(review, controller, notices) {
  const [dialog, note] = [byId("give-up-dialog", HTMLDialogElement), byId("give-up-to-review", HTMLElement)];
  note.hidden = false;
  dialog.onclose = () => {
    note.hidden = true;
    dialog.onclose = null;
    const follow = () => controller.hasEnded && review.click();
    if (controller.game.status !== "resigned") showDeadEnd(controller, notices);
    else if (controller.hasEnded) follow();
    else controller.confirmed.listen(follow);
  };
  dialog.showModal();
}

/**
 * Runs the "still winnable" light. Turning it on makes the game assisted, so it lasts for one game.
 * @param {Table} table
 */
export function runWinnableLight({ controller, connection, storage, notices }) {
  const toggle = byId("light-switch", HTMLInputElement);
  const light = byId("light", HTMLButtonElement);
  /** @type {Position | undefined} */
  let judged;
  let [asking, rewind] = [false, 0];

  /** @type {(verdict: string, undos?: number | null) => void} */
  function show(verdict, undos) {
    rewind = undos ?? 0;
    // Translators: A small button: the position cannot be won, and it undoes to one that can.
    const textContent = rewind ? gettext("Lost: go back") : LIGHT_LABELS[verdict];
    Object.assign(light, { textContent, disabled: !rewind });
    light.dataset.verdict = verdict;
  }

  async function refresh() {
    const { game, state, isSaved } = controller;
    const isOnline = connection.status === "online";
    // The hint that would have made the game assisted was refused, or never arrived.
    if (storage.game.light && isOnline && isSaved && !state.assisted) storage.update({ light: false });
    toggle.checked = Boolean(storage.game.light);
    light.hidden = !toggle.checked || game.status !== "playing" || canFinish(game);
    if (light.hidden || judged === game.position) return;
    judged = undefined;
    show(isOnline ? "checking" : "offline");
    if (asking || !isOnline || !isSaved) return;
    asking = true;
    const answer = await apiGet(`games/${state.id}/verdict`);
    if (!answer) {
      show("offline");
      await sleep(RETRY_MS);
    } else if (answer.seq === controller.game.seq && controller.isSaved) {
      judged = controller.game.position;
      show(answer.verdict, answer.rewind);
    } else if (controller.game === game) {
      await sleep(RETRY_MS); // it has been played on elsewhere
    }
    asking = false;
    refresh();
  }

  const { help_allowed, contest, relaxed = false } = controller.state;
  byId("light-choice", HTMLElement).hidden = !help_allowed || (contest && !relaxed);
  byId("light-cost", HTMLElement).hidden = relaxed;
  toggle.addEventListener("change", () => {
    const isOn = toggle.checked;
    const needsHint = isOn && !controller.state.assisted;
    if (needsHint && connection.status !== "online") notices.show(gettext("The light needs a connection."));
    else if (!needsHint || controller.send({ type: "hint" })) storage.update({ light: isOn });
    refresh();
  });
  light.addEventListener("click", () => controller.send({ type: "undo", count: rewind }));
  for (const signal of [controller.changed, controller.confirmed, connection.statusChanged]) signal.listen(refresh);
  refresh();
}
