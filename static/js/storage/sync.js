/** What every page does for the stored games: it sends those that no tab has open, and guards signing in and out. */

/** @import {StoredGame} from "./database.js" */
import { gettext, ngettext } from "../i18n.js";
import { isReachable, withSessionLock } from "../site.js";
import { sleep } from "../time.js";
import { deletePlayerData, hasAnythingToSend, pruneStoredGames, unsentMoves, withStoredGames } from "./database.js";
import { titleOf } from "./titles.js";

/**
 * A function that shows `text`. With `onRead`, the text stays until the player says that they have read it.
 * @typedef {(text: string, onRead?: () => void) => void} Notify
 */

const SIGNING_IN_MS = 15_000;
const TIMEOUT_MS = 5000;

/**
 * Prunes the stored games, reports moves that were lost, and sends what is unsent.
 * @param {Notify} notify
 * @param {string} [ownKey] The game of this page.
 */
export async function syncStoredGames(notify, ownKey) {
  const games = (await pruneStoredGames()).filter(({ key }) => key !== ownKey).reverse();

  /** @type {(game: StoredGame, loss?: string) => void} */
  function reportLoss(game, loss) {
    // Translators: {title} is a game's, such as "Deal 617", and {news} is a sentence or two about it.
    if (loss) notify(gettext("{title}: {news}", { title: titleOf(game), news: loss }), () => markRead(game.key));
  }

  for (const game of games) reportLoss(game, game.loss);
  for (const game of games.filter(hasAnythingToSend)) {
    // Most pages have nothing to send, and need not load the rules.
    const client = await import("./client.js").catch(() => null);
    if (!client) return; // the signal has gone, and the next page tries again
    const { report, loss } = await client.syncGame(game);
    if (report) notify(report);
    reportLoss(game, loss);
  }
}

/**
 * Clears a stored game's message about lost moves, once the player has read it.
 * @param {string} key
 */
function markRead(key) {
  withStoredGames((games, objectStore) => {
    const game = games.find((stored) => stored.key === key);
    // It is on the server, or never will be.
    if (game && !unsentMoves(game)) objectStore.delete(key);
    else if (game) objectStore.put({ ...game, loss: undefined });
  });
}

/**
 * Wraps `show` so that each message is added to those before it, for a page with one line for them.
 * @type {(show: Notify) => Notify}
 */
export function joinMessages(show) {
  const [texts, unread] = /** @type {[string[], (() => void)[]]} */ ([[], []]);
  return (text, onRead) => {
    texts.push(text);
    if (onRead) unread.push(onRead);
    show(texts.join(" "), unread.length ? () => unread.forEach((markAsRead) => markAsRead()) : undefined);
  };
}

/**
 * Makes signing in wait for any upload, and signing out delete the player's data, asking first if moves are unsent.
 * @param {Notify} notify
 */
export function guardSession(notify) {
  onSubmit("form[data-sign-in]", (form) =>
    withSessionLock(() => {
      form.submit();
      return sleep(SIGNING_IN_MS); // or until this page has gone
    }),
  );

  onSubmit("form[data-sign-out]", async (form) => {
    const isOnline = await isReachable(TIMEOUT_MS);
    if (!isOnline) return notify(gettext("Signing out needs a connection. You are still signed in."));
    const moves = (await pruneStoredGames()).reduce((sum, game) => sum + unsentMoves(game), 0);
    const warning = ngettext(
      "This device has {count} move still to send. Sign out, and lose it?",
      "This device has {count} moves still to send. Sign out, and lose them?",
      moves,
    );
    if (moves && !confirm(warning)) return undefined;
    await deletePlayerData();
    return form.submit();
  });
}

/**
 * Calls `submit` in place of these forms' own submissions, one call at a time.
 * @type {(selector: string, submit: (form: HTMLFormElement) => Promise<unknown>) => void}
 */
function onSubmit(selector, submit) {
  let isBusy = false;
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && form.matches(selector))) return;
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await submit(form);
    isBusy = false;
  });
}
