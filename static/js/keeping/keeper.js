/** Keeps one game in the browser as it is played. One page at a time holds it. */

/** @import {Controller} from "../play/controller.js" */
/** @import {KeptGame} from "./database.js" */
import { isOver } from "../play/game.js";
import { Signal } from "../signal.js";
import { currentPlayer } from "../site.js";
import { isMine, putAtOnce, withKeptGames } from "./database.js";

const CHANNEL = "freecell.games";
const ANSWER_MS = 300;

/** `crypto.randomUUID` is missing on plain http. */
export const randomKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((it) => it.toString(36)).join("");

/**
 * Whether a page that is open holds the game.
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

export class Keeper {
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

  /** @param {Omit<KeptGame, "holder" | "keptAt">} game As it is, unless one has been kept. */
  constructor(game) {
    this.game = game;
    this.#channel.onmessage = ({ data }) => {
      if (!this.#holds) return;
      if (data.asking === this.game.key) this.#channel.postMessage({ held: this.game.key });
      if (data.taken === this.game.key) this.#giveWay();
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
    const claimed = await withKeptGames((games, store) => {
      const kept = games.find((it) => (it.key === key || (id && it.id === id)) && isMine(it));
      if (from && kept?.holder !== from) return undefined;
      store.put({ ...(kept ?? this.game), holder: this.#holder, keptAt: Date.now() });
      return { kept };
    });
    this.isSafe = this.#holds = Boolean(claimed);
    this.game = claimed?.kept ?? this.game;
    if (claimed) this.#channel.postMessage({ taken: this.game.key });
    return claimed?.kept;
  }

  /** @param {Controller} controller */
  follow(controller) {
    const keep = () => this.update({ id: controller.state.id, memory: controller.memory });
    controller.changed.listen(keep);
    controller.confirmed.listen(keep);
    controller.lost.listen((loss) => this.update({ loss }));
  }

  /** @param {Partial<KeptGame>} changes */
  update(changes) {
    this.game = { ...this.game, ...changes };
    this.#isStale = true;
    this.#writing ??= this.#write();
  }

  /** For when the page is hidden, and may be gone before an ordinary write ends. */
  flush() {
    if (this.#holds && isMine(this.game)) putAtOnce({ ...this.game, holder: this.#holder, keptAt: Date.now() });
  }

  /** Ends its hold, once everything is written. */
  async release() {
    await this.#writing;
    this.#holds = false;
    this.#channel.close();
  }

  async #write() {
    await null; // the other changes of the same event come first
    while (this.#isStale && this.#holds) {
      this.#isStale = false;
      const isStillHeld = await withKeptGames((games, store) => this.#put(games, store));
      this.isSafe = isStillHeld !== undefined;
      if (isStillHeld === false) this.#giveWay();
    }
    this.#writing = undefined;
    this.wrote.emit();
  }

  /** @type {(games: KeptGame[], store: IDBObjectStore) => boolean} */
  #put(games, store) {
    const { game } = this;
    const kept = games.find(({ key }) => key === game.key);
    if (kept && kept.holder !== this.#holder) return false;
    if (!isMine(game)) return true; // signed out since, which must leave nothing behind
    const { state, unanswered } = game.memory;
    game.player ||= currentPlayer();
    const isDone = game.about.is_exercise || (state && isOver(state));
    if (isDone && !unanswered.length && !game.loss) store.delete(game.key);
    else store.put({ ...game, holder: this.#holder, keptAt: Date.now() });
    return true;
  }

  #giveWay() {
    this.#holds = false;
    this.displaced.emit();
  }
}
