/**
 * `GameStorage`, which writes one game to the browser's database as it is played.
 * One page at a time holds a game, and the tabs tell each other which on a broadcast channel.
 */

/** @import {Controller} from "../play/controller.js" */
/** @import {StoredGame} from "./database.js" */
import { isOver } from "../play/game.js";
import { Signal } from "../signal.js";
import { currentPlayer } from "../site.js";
import { isMine, putImmediately, withStoredGames } from "./database.js";

const CHANNEL = "freecell.games";
// A page that is too busy to answer in this time loses its game to the one that asked.
const ANSWER_MS = 1000;

/** Returns a random string. `crypto.randomUUID` is missing on plain http. */
export const randomKey = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(36)).join("");

/**
 * Returns whether a page that is open holds the game.
 * @param {string} key
 * @returns {Promise<boolean>}
 */
export function isHeld(key) {
  const channel = new BroadcastChannel(CHANNEL);
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => data.held === key && resolve(true);
    channel.postMessage({ asking: key });
    setTimeout(resolve, ANSWER_MS, false);
  }).finally(() => channel.close());
}

export class GameStorage {
  /** @type {Signal} Another page holds the game now. */
  displaced = new Signal();
  /** @type {Signal} A write has ended, well or not. */
  wrote = new Signal();
  /** Whether the latest write reached storage. */
  isSafe = true;

  #holder = randomKey();
  #holds = false;
  #channel = new BroadcastChannel(CHANNEL);
  /** @type {Promise<void> | undefined} */
  #writing;
  #isStale = false;

  /** @param {Omit<StoredGame, "holder" | "keptAt">} game Used unless `claim` finds a stored copy. */
  constructor(game) {
    this.game = game;
    this.#channel.onmessage = ({ data }) => {
      if (!this.#holds) return;
      if (data.asking === this.game.key) this.#channel.postMessage({ held: this.game.key });
      if (data.taken === this.game.key) this.#loseHold();
    };
    addEventListener("pagehide", () => this.isWriting && this.flush());
  }

  get isWriting() {
    return Boolean(this.#writing);
  }

  /**
   * Takes the game from whichever page held it, and returns what that page left.
   * @param {{from?: string}} [only] Take it only from this holder.
   */
  async claim({ from } = {}) {
    const { key, id } = this.game;
    const claimed = await withStoredGames((games, objectStore) => {
      const stored = games.find((game) => (game.key === key || (id && game.id === id)) && isMine(game));
      if (from && stored?.holder !== from) return undefined;
      objectStore.put({ ...(stored ?? this.game), holder: this.#holder, keptAt: Date.now() });
      return { stored };
    });
    this.isSafe = this.#holds = Boolean(claimed);
    this.game = claimed?.stored ?? this.game;
    if (claimed) this.#channel.postMessage({ taken: this.game.key });
    return claimed?.stored;
  }

  /**
   * Stores the controller's game whenever it changes.
   * @param {Controller} controller
   */
  follow(controller) {
    const save = () => this.update({ id: controller.state.id, memory: controller.snapshot });
    controller.changed.listen(save);
    controller.confirmed.listen(save);
    controller.lost.listen((loss) => this.update({ loss }));
  }

  /**
   * Applies `changes` to the game, and starts a write unless one is under way.
   * @param {Partial<StoredGame>} changes
   */
  update(changes) {
    this.game = { ...this.game, ...changes };
    this.#isStale = true;
    this.#writing ??= this.#write();
  }

  /** Writes the game at once, for a hidden page that may be gone before an ordinary write ends. */
  flush() {
    if (this.#holds && isMine(this.game)) putImmediately({ ...this.game, holder: this.#holder, keptAt: Date.now() });
  }

  /** Stops holding the game, once everything is written. */
  async release() {
    await this.#writing;
    this.#holds = false;
    this.#channel.close();
  }

  /** Writes the game again and again, until storage has its latest changes. */
  async #write() {
    await null; // the other changes of the same event come first
    while (this.#isStale && this.#holds) {
      this.#isStale = false;
      const isStillHeld = await withStoredGames((games, objectStore) => this.#put(games, objectStore));
      this.isSafe = isStillHeld !== undefined;
      if (isStillHeld === false) this.#loseHold();
    }
    this.#writing = undefined;
    this.wrote.emit();
  }

  /**
   * Stores the game, or deletes it once it is over and sent. Returns false if another page holds it.
   * @type {(games: StoredGame[], objectStore: IDBObjectStore) => boolean}
   */
  #put(games, objectStore) {
    const { game } = this;
    const stored = games.find(({ key }) => key === game.key);
    if (stored && stored.holder !== this.#holder) return false;
    if (!isMine(game)) return true; // signed out since, which must leave nothing behind
    const { state, unanswered } = game.memory;
    game.player ||= currentPlayer();
    const isDone = game.about.is_exercise || (state && isOver(state));
    if (isDone && !unanswered.length && !game.loss) objectStore.delete(game.key);
    else objectStore.put({ ...game, holder: this.#holder, keptAt: Date.now() });
    return true;
  }

  /** Stops holding the game, because another page has taken it. */
  #loseHold() {
    this.#holds = false;
    this.displaced.emit();
  }
}
