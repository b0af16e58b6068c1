/** What every page does about the games that this browser keeps, other than its own. */

/** @import {KeptGame} from "./database.js" */
import { hasAnythingToSend, unsentMoves, withKeptGames } from "./database.js";
import { tidy } from "./tidying.js";

/**
 * Shows `text`. With `onRead`, it stays until the player says that they have read it.
 * @typedef {(text: string, onRead?: () => void) => void} Tell
 */

/**
 * @param {Tell} tell
 * @param {string} [ownKey] The game of this page.
 */
export async function runErrands(tell, ownKey) {
  const games = (await tidy()).filter(({ key }) => key !== ownKey).reverse();

  /** @type {(game: KeptGame, loss?: string) => void} */
  function tellOfLoss({ key, about }, loss) {
    if (loss) tell(`${about.title}: ${loss}`, () => markRead(key));
  }

  for (const game of games) tellOfLoss(game, game.loss);
  for (const game of games.filter(hasAnythingToSend)) {
    // Most pages have nothing to send, and need not load the rules.
    const courier = await import("./courier.js").catch(() => null);
    if (!courier) return; // the signal has gone, and the next page tries again
    const { news, loss } = await courier.deliver(game);
    if (news) tell(`${game.about.title}: ${news}`);
    tellOfLoss(game, loss);
  }
}

/** @param {string} key */
function markRead(key) {
  withKeptGames((games, store) => {
    const game = games.find((it) => it.key === key);
    // It is on the server, or never will be.
    if (game && !unsentMoves(game)) store.delete(key);
    else if (game) store.put({ ...game, loss: undefined });
  });
}

/**
 * For a page with one line to speak in. Each piece of news is added to those before it.
 * @type {(show: Tell) => Tell}
 */
export function inOneLine(show) {
  const [texts, unread] = /** @type {[string[], (() => void)[]]} */ ([[], []]);
  return (text, onRead) => {
    texts.push(text);
    if (onRead) unread.push(onRead);
    show(texts.join(" "), unread.length ? () => unread.forEach((markAsRead) => markAsRead()) : undefined);
  };
}
