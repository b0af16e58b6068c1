/** The cards that the player has picked up. Tapping, dragging and the keyboard share one hand. */

/** @import {Board} from "../board/board.js" */
/** @import {Controller} from "../play/controller.js" */
/** @import {Grip} from "../play/intents.js" */
/** @import {Preferences} from "../preferences.js" */
/** @import {Move} from "../rules/moves.js" */
/** @import {Notices} from "./notices.js" */
import { landingFor } from "../board/board.js";
import { grippedCards, legalTargets, moveTo } from "../play/intents.js";
import { describeRun } from "../play/narration.js";
import { formatMove } from "../rules/moves.js";
import { pile } from "../rules/position.js";
import { Refusal } from "../rules/refusal.js";
import { movingCards, runLength } from "../rules/rules.js";
import { Signal } from "../signal.js";

export class Hand {
  /** @type {Grip | null} */
  grip = null;
  /** @type {boolean | undefined} In place of the player's preference: whether safe cards go home. */
  autoplay;
  /** @type {Move | undefined} The winning move, once a hint has shown it for this position. */
  winningMove;
  /** @type {Signal<Refusal>} The rules have refused what the player tried. */
  refused = new Signal();

  #controller;
  #board;
  #notices;
  #preferences;

  /** @param {{controller: Controller, board: Board, notices: Notices, preferences: Preferences}} table */
  constructor({ controller, board, notices, preferences }) {
    this.#controller = controller;
    this.#board = board;
    this.#notices = notices;
    this.#preferences = preferences;
    controller.changed.listen(() => this.clear());
  }

  get position() {
    return this.#controller.game.position;
  }

  get canPlay() {
    return this.#controller.game.status === "playing";
  }

  /**
   * Picks up `count` cards from `source`, or as many of them as are in order.
   * Asking for more than that picks the column rather than a card.
   * @param {string} source
   * @param {number} count
   */
  pickUp(source, count, { exact = false } = {}) {
    const { position } = this;
    const inOrder = runLength(pile(position, source));
    if (!inOrder) return;
    const grip = (this.grip = { source, count: Math.min(count, inOrder), exact, wholeColumn: count > inOrder });
    const cards = grippedCards(position, grip);
    const landings = legalTargets(position, grip).map((target) =>
      landingFor(position, target, cards[cards.length - 1]),
    );
    this.#board.mark("selected", cards);
    this.#board.mark("welcoming", landings);
    this.#notices.announce(`Picked up the ${describeRun(cards)}.`);
  }

  /** @param {string} target */
  putDown(target) {
    if (this.grip) this.play(moveTo(this.position, this.grip, target));
  }

  /**
   * The winning move, if it is of these cards: a tap on them must not make some other one.
   * @param {Grip} grip
   */
  hinted({ source, count }) {
    const move = this.winningMove;
    return move?.source === source && movingCards(this.position, move).length === count ? move : undefined;
  }

  /**
   * Empties the hand, and makes the move or says why not.
   * @param {Move | Refusal} move
   */
  play(move) {
    this.clear();
    if (move instanceof Refusal) {
      this.#notices.show(move.message);
      this.refused.emit(move);
    } else {
      const { autoplay, autoplay_all } = this.#preferences.values;
      // A card that is not safe to send home could lose a game that has no undo, or spoil a hint's win.
      const mayRisk = this.#controller.state.undo_allowed && !this.winningMove;
      const setting = autoplay && autoplay_all && mayRisk ? "all" : autoplay;
      this.#controller.send({ type: "move", move: formatMove(move), autoplay: this.autoplay ?? setting });
    }
  }

  clear() {
    this.grip = null;
    this.#board.mark("selected", []);
    this.#board.mark("welcoming", []);
  }
}
