/** Hints: the solver's, which make a game assisted, and the merely legal moves, which are free. */

/** @import {Board} from "../board/board.js" */
/** @import {Controller} from "../play/controller.js" */
/** @import {Hint} from "../play/protocol.js" */
/** @import {Move} from "../rules/moves.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Notices} from "./notices.js" */
import { landingFor } from "../board/board.js";
import { endFlourishes, gesture } from "../board/flourishes.js";
import { bindActions, byId } from "../dom.js";
import { counted } from "../format.js";
import { canFinish } from "../play/game.js";
import { movesByAppeal } from "../play/intents.js";
import { describeMove } from "../play/narration.js";
import { parseMove } from "../rules/moves.js";
import { movingCards } from "../rules/rules.js";

export class Hints {
  #controller;
  #board;
  #hand;
  #notices;
  /** @type {{moves: Move[], purpose: string | null, shown: number} | null} For this position. */
  #advice = null;
  /** @type {number | null} The `seq` of the hint that the solver is working on. */
  #awaited = null;

  /** @param {{controller: Controller, board: Board, hand: Hand, notices: Notices}} table */
  constructor({ controller, board, hand, notices }) {
    this.#controller = controller;
    this.#board = board;
    this.#hand = hand;
    this.#notices = notices;
    controller.changed.listen(() => this.forget());
    controller.hinted.listen((hint) => this.#receive(hint));
    board.element.addEventListener("pointerdown", () => board.mark("hinted", []));
    bindActions({ "hint-legal": () => this.#offerLegalMoves(), "hint-solver": () => this.#ask() });
  }

  /** Shows a move, or the next one. */
  next() {
    const { game, state } = this.#controller;
    if (game.status !== "playing") return;
    if (this.#advice) this.#showNext();
    else if (this.#awaited !== null) this.#notices.show("Still looking…");
    else if (canFinish(game)) this.#notices.show("Every card can go home. Press Auto-finish.");
    else if (!state.help_allowed) this.#offerLegalMoves();
    else if (state.contest && state.ranked) byId("hint-dialog", HTMLDialogElement).showModal();
    else this.#ask();
  }

  forget() {
    this.#advice = this.#awaited = null;
    this.#board.mark("hinted", []);
  }

  #ask() {
    if (!this.#controller.send({ type: "hint" })) return;
    this.#awaited = this.#controller.game.seq;
    this.#notices.show("Looking for a way to win…");
  }

  /** @param {Hint} hint */
  #receive({ seq, verdict, moves, rewind, purpose }) {
    if (seq !== this.#awaited) return;
    this.#awaited = null;
    this.#advice = { moves: moves.map(parseMove), purpose, shown: 0 };
    if (verdict === "winnable") {
      this.#showNext();
    } else if (verdict === "unknown") {
      this.#showNext("The solver could not tell whether this can be won. ");
    } else if (rewind) {
      this.#notices.show("This position cannot be won.", {
        [`Undo ${counted(rewind, "move")} to where it can`]: () =>
          this.#controller.send({ type: "undo", count: rewind }),
      });
    } else {
      this.#notices.show("This position cannot be won.");
    }
  }

  #offerLegalMoves() {
    this.#advice = { moves: movesByAppeal(this.#hand.position), purpose: null, shown: 0 };
    this.#showNext();
  }

  #showNext(preface = "") {
    const [advice, board, { position }] = [this.#advice, this.#board, this.#hand];
    if (!advice?.moves.length) return offerWayBack(this.#controller, this.#notices);
    const index = advice.shown++ % advice.moves.length;
    const move = advice.moves[index];
    const cards = movingCards(position, move);
    const landing = landingFor(position, move.target, cards[0]);
    this.#hand.clear();
    board.catchUp();
    board.mark("hinted", [...cards, landing]);
    endFlourishes(board);
    gesture(board, cards, landing);
    const wins = advice.purpose && index === 0;
    const label = wins ? "Winning move" : `Legal move ${index + 1} of ${advice.moves.length}`;
    const why = wins ? ` It ${advice.purpose}.` : "";
    this.#notices.show(`${preface}${label}: ${describeMove(position, move)}.${why}`);
  }
}

/** @type {(controller: Controller, notices: Notices) => void} */
export function offerWayBack(controller, notices) {
  if (!controller.state.undo_allowed) return notices.show("No moves left.");
  notices.show("No moves left.", {
    Undo: () => controller.send({ type: "undo" }),
    Restart: () => controller.send({ type: "restart" }),
  });
}
