/** `MoveInput`, which holds the selected cards and turns them into moves. Pointer and keyboard share it. */

/** @import {Board} from "../board/board.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Selection} from "../play/intents.js" */
/** @import {Command} from "../play/protocol.js" */
/** @import {Preferences} from "../preferences.js" */
/** @import {Move} from "../rules/rules.js" */
/** @import {Notices} from "./notices.js" */
import { landingFor } from "../board/board.js";
import { endsWith, legalTargets, moveTo, selectedCards } from "../play/intents.js";
import { describePickUp } from "../play/narration.js";
import { pile } from "../rules/position.js";
import { Refusal } from "../rules/refusal.js";
import { formatMove, movingCards, runLength } from "../rules/rules.js";
import { Signal } from "../signal.js";

/**
 * @typedef {object} Playable A game's controller, or a study.
 * @property {Pick<Game, "position" | "status">} game
 * @property {{undo_allowed: boolean}} state
 * @property {Signal<any>} changed
 * @property {(command: Command) => unknown} send
 */

export class MoveInput {
  /** @type {Selection | null} */
  selection = null;
  /** @type {boolean | undefined} In place of the player's preference: whether safe cards go home. */
  autoplay;
  /** Whether a tap on a buried card picks up the end of its column. Among other people, it only points. */
  picksColumns = true;
  /** @type {Move | undefined} The winning move, once a hint has shown it for this position. */
  winningMove;
  /** @type {Signal<Refusal>} The rules have refused what the player tried. */
  refused = new Signal();
  /** @type {Signal<readonly string[]>} These cards have been picked up. */
  picked = new Signal();
  /** @type {Signal<readonly string[]>} Another seat has moved or covered these cards, which were selected. */
  interrupted = new Signal();

  /** @type {readonly string[]} */
  #cards = [];
  #controller;
  #board;
  #notices;
  #preferences;

  /** @param {{controller: Playable, board: Board, notices: Notices, preferences: Preferences}} table */
  constructor({ controller, board, notices, preferences }) {
    this.#controller = controller;
    this.#board = board;
    this.#notices = notices;
    this.#preferences = preferences;
    controller.changed.listen(({ byOthers }) => {
      const kept = byOthers && this.canPlay && this.selection;
      if (kept && endsWith(this.position, kept.source, this.#cards)) return this.#mark(kept);
      this.clear();
      if (kept) this.interrupted.emit(this.#cards);
    });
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
    const selection = { source, count: Math.min(count, inOrder), exact, wholeColumn: count > inOrder };
    this.selection = selection;
    this.#cards = selectedCards(position, selection);
    this.#mark(selection);
    this.#notices.announce(describePickUp(this.#cards));
    this.picked.emit(this.#cards);
  }

  /**
   * Marks the selected cards, and where they can go.
   * @param {Selection} selection
   */
  #mark(selection) {
    const [position, cards] = [this.position, this.#cards];
    const landings = legalTargets(position, selection).map((target) =>
      landingFor(position, target, cards[cards.length - 1]),
    );
    this.#board.mark("selected", cards);
    this.#board.mark("legal-target", landings);
  }

  /**
   * Moves the selected cards to `target`, or says why they cannot go there.
   * @param {string} target
   */
  putDown(target) {
    if (this.selection) this.play(moveTo(this.position, this.selection, target));
  }

  /**
   * Returns the winning move, if it is of these cards: a tap on them must not make some other one.
   * @param {Selection} selection
   */
  hinted({ source, count }) {
    const move = this.winningMove;
    return move?.source === source && movingCards(this.position, move).length === count ? move : undefined;
  }

  /**
   * Clears the selection, and makes the move or says why not.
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
    this.selection = null;
    this.#board.mark("selected", []);
    this.#board.mark("legal-target", []);
  }
}
