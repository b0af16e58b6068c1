/**
 * The games that this browser stores, and when they are deleted. They are in IndexedDB, which writes at
 * once: Chromium can hold a change to localStorage back for a minute, and a crash then loses it.
 */

/** @import {Snapshot} from "../play/controller.js" */
import { countMoves } from "../play/protocol.js";
import { forgetPreferences } from "../preferences.js";
import { currentPlayer } from "../site.js";
import { forgetPlace } from "./place.js";

/**
 * @typedef {object} About What the table shows of a game, beside its state.
 * @property {string} title Show it through `titleOf`.
 * @property {string} [language] That of its words. Absent from a game that an earlier release stored.
 * @property {string | null} difficulty
 * @property {boolean} [has_deadline]
 * @property {boolean} [has_panel] The offline table cannot show it.
 * @property {boolean} [is_exercise] Nobody comes back to one, so only its unsent moves are worth keeping.
 * @property {boolean} [is_import]
 * @property {string} [give_up_warning]
 * @property {string | null} [leaderboard_url]
 */

/**
 * A game in the database. Later releases must still read this shape, since it can hold moves that are nowhere else.
 * @typedef {object} StoredGame
 * @property {string} key The game's id, or the key with which it is sent if it was dealt offline.
 * @property {string} id Empty until the server has it.
 * @property {string} player Empty for a guest.
 * @property {string} holder The one page that may change it.
 * @property {number} keptAt
 * @property {About} about
 * @property {Snapshot} memory
 * @property {boolean} [light] Whether the "still winnable" light is on.
 * @property {string} [loss] Moves did not count, and the player has yet to read this.
 */

const TIMEOUT_MS = 5000;
const MOST_SAVED_GAMES = 5;
// How long the unsent moves of a player who is no longer signed in are kept.
const OTHERS_WAIT_MS = 30 * 24 * 3600 * 1000;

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
 * Runs `work` in one transaction, and returns its result: undefined if storage is blocked, full or stuck.
 * @template T
 * @param {(games: StoredGame[], objectStore: IDBObjectStore) => T} work
 * @returns {Promise<T | undefined>}
 */
export function withStoredGames(work) {
  return new Promise((resolve, reject) => {
    setTimeout(reject, TIMEOUT_MS);
    opened ??= open();
    opened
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
 * Writes a game without reading first or waiting, for a page that is about to close.
 * @param {StoredGame} game
 */
export function putImmediately(game) {
  const transaction = ready?.transaction("games", "readwrite");
  transaction?.objectStore("games").put(game);
  transaction?.commit();
}

/**
 * Returns whether a game is the present player's. A guest's games follow them into an account.
 * @param {{player: string}} game
 */
export const isMine = ({ player }) => !player || player === currentPlayer();

/** @param {StoredGame} game */
export const unsentMoves = ({ memory }) => countMoves(memory.unanswered);

/**
 * Returns whether a game has unsent moves, or an unsent pause while the server's clock is running.
 * @param {StoredGame} game
 */
export const hasAnythingToSend = (game) => unsentMoves(game) > 0 || Boolean(game.id && game.memory.unanswered.length);

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("freecell", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "key" });
    request.onerror = reject;
    request.onsuccess = () => {
      const database = request.result;
      ready = database;
      database.onclose = database.onversionchange = () => {
        database.close();
        opened = ready = undefined;
      };
      resolve(database);
    };
  });
}

/**
 * Deletes stored games that are of no more use, and returns the present player's, the latest first.
 * @returns {Promise<StoredGame[]>}
 */
export async function pruneStoredGames() {
  forgetPreferences((player) => player !== currentPlayer());
  forgetPlace();
  const mine = await withStoredGames((games, objectStore) => {
    games.sort((first, second) => second.keptAt - first.keptAt);
    const room = { begun: MOST_SAVED_GAMES, untouched: 1 };
    return games.filter((game) => {
      if (!isMine(game)) return pruneOtherPlayersGame(game, objectStore);
      const isBegun = game.memory.state?.moves || game.memory.state?.contest;
      const stays = hasAnythingToSend(game) || game.loss || room[isBegun ? "begun" : "untouched"]-- > 0;
      if (!stays) objectStore.delete(game.key);
      else if (game.player !== currentPlayer()) objectStore.put(Object.assign(game, { player: currentPlayer() }));
      return stays;
    });
  });
  return mine ?? [];
}

/** Deletes the games, preferences and place of the player who is signing out. */
export function deletePlayerData() {
  const leaving = currentPlayer();
  // First, so that no page that is open stores a game again. The site sets it anew if need be.
  document.cookie = "player=; path=/; max-age=0";
  forgetPreferences((player) => player === leaving);
  forgetPlace();
  return withStoredGames((games, objectStore) => {
    for (const { key, player } of games) if (!player || player === leaving) objectStore.delete(key);
  });
}

/**
 * Deletes the game of a player whose session has ended. Unsent moves wait for them, but a secret deal does not.
 * @type {(game: StoredGame, objectStore: IDBObjectStore) => false}
 */
function pruneOtherPlayersGame(game, objectStore) {
  const { state } = game.memory;
  if (!unsentMoves(game) || Date.now() - game.keptAt > OTHERS_WAIT_MS) objectStore.delete(game.key);
  else if (state && !state.deal) objectStore.put({ ...game, memory: { ...game.memory, state: null } });
  return false;
}
