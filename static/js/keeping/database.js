/**
 * The games that this browser keeps. They are in IndexedDB, which stores at once: Chromium can
 * hold a change to localStorage back for a minute, and a crash then loses it.
 */

/** @import {Memory} from "../play/controller.js" */
import { countMoves } from "../play/protocol.js";
import { currentPlayer } from "../site.js";

/**
 * @typedef {object} About What the table shows of a game, beside its state.
 * @property {string} title
 * @property {string | null} difficulty
 * @property {boolean} [has_deadline]
 * @property {boolean} [has_panel] The stored table cannot show it.
 * @property {boolean} [is_exercise] Nobody comes back to one, so only its unsent moves are worth keeping.
 * @property {string} [give_up_warning]
 * @property {string | null} [leaderboard_url]
 */

/**
 * Later releases must still read these, since they can hold moves that are nowhere else.
 * @typedef {object} KeptGame
 * @property {string} key The game's id, or the key with which it is sent if it was dealt offline.
 * @property {string} id Empty until the server has it.
 * @property {string} player Empty for a guest.
 * @property {string} holder The one page that may change it.
 * @property {number} keptAt
 * @property {About} about
 * @property {Memory} memory
 * @property {boolean} [light] Whether the "still winnable" light is on.
 * @property {string} [loss] Moves did not count, and the player has yet to read this.
 */

const PATIENCE_MS = 5000;

/** @type {Promise<IDBDatabase> | undefined} */
let opened;
/** @type {IDBDatabase | undefined} */
let ready;
/** @type {Set<IDBTransaction>} Those that wait for this page to say what to write. */
const undecided = new Set();
let hasLeft = false;

// WebKit freezes a page for the Back button with its transactions open, which locks every other out.
addEventListener("pagehide", () => {
  hasLeft = true;
  for (const transaction of undecided) transaction.abort();
  undecided.clear();
});
addEventListener("pageshow", () => (hasLeft = false));

/**
 * Runs `work` in one transaction. The answer is undefined if storage is blocked, full or stuck.
 * @template T
 * @param {(games: KeptGame[], store: IDBObjectStore) => T} work
 * @returns {Promise<T | undefined>}
 */
export function withKeptGames(work) {
  return new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS);
    (opened ??= open())
      .then((database) => {
        if (hasLeft) return reject();
        const transaction = database.transaction("games", "readwrite");
        const all = transaction.objectStore("games").getAll();
        undecided.add(transaction);
        transaction.onabort = () => {
          undecided.delete(transaction);
          reject();
        };
        all.onsuccess = () => {
          undecided.delete(transaction);
          const result = work(all.result, transaction.objectStore("games"));
          transaction.oncomplete = () => resolve(result);
          transaction.commit();
        };
      })
      .catch(reject);
  }).catch(() => (opened = undefined));
}

/**
 * For a page that is about to go, and will hear no answer: it reads nothing first.
 * @param {KeptGame} game
 */
export function putAtOnce(game) {
  const transaction = ready?.transaction("games", "readwrite");
  transaction?.objectStore("games").put(game);
  transaction?.commit();
}

/**
 * A guest's games follow them into an account, as they do on the server.
 * @param {{player: string}} game
 */
export const isMine = ({ player }) => !player || player === currentPlayer();

/** @param {KeptGame} game */
export const unsentMoves = ({ memory }) => countMoves(memory.unanswered);

/**
 * A pause is worth sending too, since the server's clock is running.
 * @param {KeptGame} game
 */
export const hasAnythingToSend = (game) => unsentMoves(game) > 0 || Boolean(game.id && game.memory.unanswered.length);

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("freecell", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "key" });
    request.onerror = reject;
    request.onsuccess = () => {
      const database = (ready = request.result);
      database.onclose = database.onversionchange = () => {
        database.close();
        opened = ready = undefined;
      };
      resolve(database);
    };
  });
}
