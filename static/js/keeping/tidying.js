/** What the browser keeps is one player's, and only for as long as it is of use. */

/** @import {KeptGame} from "./database.js" */
import { forgetPreferences } from "../preferences.js";
import { currentPlayer } from "../site.js";
import { hasAnythingToSend, isMine, unsentMoves, withKeptGames } from "./database.js";

const MOST_SAVED_GAMES = 5;
const OTHERS_WAIT_MS = 30 * 24 * 3600 * 1000;

/**
 * Returns the present player's games, the latest first.
 * @returns {Promise<KeptGame[]>}
 */
export async function tidy() {
  forgetPreferences((player) => player !== currentPlayer());
  const mine = await withKeptGames((games, store) => {
    games.sort((first, second) => second.keptAt - first.keptAt);
    const room = { begun: MOST_SAVED_GAMES, untouched: 1 };
    return games.filter((game) => {
      if (!isMine(game)) return putAside(game, store);
      const isBegun = game.memory.state?.moves || game.memory.state?.contest;
      const stays = hasAnythingToSend(game) || game.loss || room[isBegun ? "begun" : "untouched"]-- > 0;
      if (!stays) store.delete(game.key);
      else if (game.player !== currentPlayer()) store.put(Object.assign(game, { player: currentPlayer() }));
      return stays;
    });
  });
  return mine ?? [];
}

/** For signing out. */
export function forgetEverything() {
  const leaving = currentPlayer();
  // First, so that no page that is open stores a game again. The site sets it anew if need be.
  document.cookie = "player=; path=/; max-age=0";
  forgetPreferences((player) => player === leaving);
  return withKeptGames((games, store) => {
    for (const { key, player } of games) if (!player || player === leaving) store.delete(key);
  });
}

/**
 * Its player's session ended by itself. Their unsent moves wait for them, but no secret deal does.
 * @type {(game: KeptGame, store: IDBObjectStore) => false}
 */
function putAside(game, store) {
  const { state } = game.memory;
  if (!unsentMoves(game) || Date.now() - game.keptAt > OTHERS_WAIT_MS) store.delete(game.key);
  else if (state && !state.deal) store.put({ ...game, memory: { ...game.memory, state: null } });
  return false;
}
