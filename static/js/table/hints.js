/** Hints: the solver's, which make a game assisted, and the merely legal moves, which are free. */

/** @import {Controller} from "../play/controller.js" */
/** @import {Hint} from "../play/protocol.js" */
/** @import {Move} from "../rules/moves.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Notices, Offers} from "./notices.js" */
/** @import {Table} from "./table.js" */
import { endFlourishes, gesture } from "../board/flourishes.js";
import { bindActions, byId } from "../dom.js";
import { counted } from "../format.js";
import { describeDeadEnd } from "../play/dead-ends.js";
import { canFinish } from "../play/game.js";
import { movesByAppeal } from "../play/intents.js";
import { describeMove } from "../play/narration.js";
import { parseMove } from "../rules/moves.js";
import { samePosition } from "../rules/position.js";

/**
 * @typedef {object} Advice For one position.
 * @property {Move[]} moves
 * @property {number} shown
 * @property {Hint} [hint] Absent if the solver was not asked.
 * @property {string} preface
 */

const NO_CONNECTION = "Hints need a connection. ";
const PREFACES = {
  winnable: "",
  lost: "This position cannot be won. ",
  unknown: "The solver could not tell whether this can be won. ",
};

export class Hints {
  #table;
  /** @type {Advice | null} */
  #advice = null;
  /** @type {number | null} The `seq` of the hint that the solver is working on. */
  #awaited = null;
  /** @type {Position | null} Where the player asked for a hint that a cut then kept from them. */
  #owedAt = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const { controller, connection, board } = table;
    controller.changed.listen(() => this.#forget());
    controller.hinted.listen((hint) => this.#receive(hint));
    connection.statusChanged.listen((status) => (status === "online" ? this.#reconnected() : this.#cut()));
    board.element.addEventListener("pointerdown", () => board.mark("hinted", []));
    bindActions({ "hint-legal": () => this.#offerLegalMoves(), "hint-solver": () => this.#agree() });
  }

  /** Shows a move, or the next one. */
  next() {
    const { controller, notices } = this.#table;
    const { game, state } = controller;
    if (game.status !== "playing") return;
    if (this.#advice) this.#showNext(this.#advice);
    else if (this.#awaited !== null) notices.show("Still looking…");
    else if (canFinish(game)) notices.show("Every card can go home. Press Auto-finish.");
    else if (!state.undo_allowed && describeDeadEnd(game.position)) tellOfDeadEnd(controller, notices);
    else if (!state.help_allowed) this.#offerLegalMoves();
    else this.#seekWin();
  }

  /** Asks the solver, but first the player if that would cost their rank. */
  #seekWin() {
    const { controller, connection, preferences, hand } = this.#table;
    const { contest, ranked } = controller.state;
    // With a card in hand, H may have been meant as "home".
    const mustAsk = contest || preferences.values.ask_before_hint || hand.grip;
    if (ranked && mustAsk && connection.status === "online") this.#askWhich();
    else this.#askSolver();
  }

  #askWhich() {
    const { contest } = this.#table.controller.state;
    byId("hint-in-contest", HTMLElement).hidden = !contest;
    byId("hint-in-casual", HTMLElement).hidden = byId("hint-remember", HTMLElement).hidden = contest;
    byId("hint-never-ask", HTMLInputElement).checked = false;
    byId("hint-dialog", HTMLDialogElement).showModal();
  }

  #agree() {
    if (byId("hint-never-ask", HTMLInputElement).checked) this.#table.preferences.update({ ask_before_hint: false });
    this.#askSolver();
  }

  #askSolver() {
    const { controller, connection, notices } = this.#table;
    if (connection.status !== "online") return this.#offerLegalMoves(NO_CONNECTION);
    if (!controller.send({ type: "hint" })) return;
    this.#awaited = controller.game.seq;
    notices.show("Looking for a way to win…");
  }

  #forget() {
    this.#advice = this.#awaited = null;
    this.#table.hand.winningMove = undefined;
    this.#table.board.mark("hinted", []);
  }

  /** A hint that was on its way is lost with the socket. */
  #cut() {
    if (this.#awaited === null) return;
    [this.#awaited, this.#owedAt] = [null, this.#table.hand.position];
    const cost = this.#table.controller.state.ranked ? "If this one arrived, it still counts. " : "";
    this.#offerLegalMoves(NO_CONNECTION + cost);
  }

  #reconnected() {
    const [{ controller, hand }, owedAt] = [this.#table, this.#owedAt];
    this.#owedAt = null;
    if (this.#advice?.preface.startsWith(NO_CONNECTION)) this.#forget();
    // If it was stored, it has cost the rank already.
    if (owedAt && hand.canPlay && controller.state.assisted && samePosition(owedAt, hand.position)) this.#askSolver();
  }

  /** @param {Hint} hint */
  #receive(hint) {
    if (hint.seq !== this.#awaited) return;
    this.#awaited = null;
    this.#advice = { moves: hint.moves.map(parseMove), shown: 0, hint, preface: PREFACES[hint.verdict] };
    if (hint.purpose) this.#table.hand.winningMove = this.#advice.moves[0];
    if (hint.verdict === "lost") this.#table.notices.show(describeLost(hint), this.#wayBack(hint));
    else this.#showNext(this.#advice);
  }

  #offerLegalMoves(preface = "") {
    this.#showNext((this.#advice = { moves: movesByAppeal(this.#table.hand.position), shown: 0, preface }));
  }

  /** @param {Advice} advice */
  #showNext(advice) {
    const { controller, board, hand, notices } = this.#table;
    const [{ moves, hint, preface }, { position }] = [advice, hand];
    if (hint?.verdict === "lost" && !moves.length) return notices.show(describeLost(hint), this.#wayBack(hint));
    if (!moves.length) return tellOfDeadEnd(controller, notices);
    const index = advice.shown++ % moves.length;
    // After the last legal move, Hint leads to the solver again.
    if (!hint && index === moves.length - 1) this.#advice = null;
    hand.clear();
    board.catchUp();
    const { cards, landing } = board.markMove(position, moves[index]);
    endFlourishes(board);
    gesture(board, cards, landing);
    const wins = hint?.purpose && index === 0;
    const label = wins ? "Winning move" : `Legal move ${index + 1} of ${moves.length}`;
    const why = wins ? ` It ${hint.purpose}.` : "";
    const mayWin = hint ? hint.purpose && !wins : !preface && controller.state.help_allowed;
    const toWin = () => (hint ? this.#showNext(Object.assign(advice, { shown: 0 })) : this.#seekWin());
    const offers = mayWin ? { "Winning move": toWin } : this.#wayBack(hint);
    notices.show(`${preface}${label}: ${describeMove(position, moves[index])}.${why}`, offers);
  }

  /**
   * @param {Hint} [hint]
   * @returns {Offers}
   */
  #wayBack(hint) {
    const count = hint?.rewind;
    if (!count) return {};
    return { [`Undo ${counted(count, "move")}`]: () => this.#table.controller.send({ type: "undo", count }) };
  }
}

/** @param {Hint} hint */
const describeLost = ({ rewind }) => PREFACES.lost + (rewind ? "An earlier one can." : "");

/** @type {(controller: Controller, notices: Notices) => void} */
export function tellOfDeadEnd(controller, notices) {
  const { status, position } = controller.game;
  const news = status === "playing" && describeDeadEnd(position);
  if (!news) return;
  if (controller.state.undo_allowed) {
    const offers = { Undo: () => controller.send({ type: "undo" }), Restart: () => controller.send({ type: "restart" }) };
    const mayGoBack = controller.game.history.done.length && !controller.objection({ type: "undo" });
    const review = document.querySelector("#result-dialog a[href$='#review']");
    const toReview = review instanceof HTMLElement && { Review: () => giveUpFor(review, controller, notices) };
    notices.show(news, { ...(mayGoBack && offers), ...toReview });
  } else {
    const giveUp = () => controller.send({ type: "resign" });
    notices.keepShowing(`${news} With no undo, this game is lost.`, { "End the game": giveUp });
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
    [note.hidden, dialog.onclose] = [true, null];
    const follow = () => controller.hasEnded && review.click();
    if (controller.game.status !== "resigned") tellOfDeadEnd(controller, notices);
    else if (controller.hasEnded) follow();
    else controller.confirmed.listen(follow);
  };
  dialog.showModal();
}
