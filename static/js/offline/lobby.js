/** The offline page with no game open: a list of the stored games, and forms to deal a new one. */

/** @import {State} from "../play/protocol.js" */
/** @import {Preferences} from "../preferences.js" */
/** @import {StoredGame} from "../storage/database.js" */
import { byId, create, selectAll, setText } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { isOver } from "../play/game.js";
import { CommandQueue } from "../play/queue.js";
import { bindVariantChoices } from "../preferences.js";
import { isReachable } from "../site.js";
import { pruneStoredGames, unsentMoves } from "../storage/database.js";
import { readPlace } from "../storage/place.js";
import { joinMessages, syncStoredGames } from "../storage/sync.js";
import { titleOf } from "../storage/titles.js";
import { guardNewGames } from "../table/menu.js";
import { offer, offerNewGame } from "../table/next-deal.js";

const ASK_EVERY_MS = 4000;
const PAGE = "/offline/";

/** @param {{key: string}} game */
export const addressOf = ({ key }) => `${PAGE}?game=${key}`;

/** @param {Pick<StoredGame, "about">} game */
export const isExercise = ({ about }) => Boolean(about.is_exercise);

/** @type {(games: StoredGame[], deal: number) => StoredGame | undefined} */
export const openGameOf = (games, deal) =>
  games.find(({ memory: { state, unanswered } }) => {
    const isOfDeal = state?.deal === deal && state.variant === "8x4" && state.kind === "casual";
    return isOfDeal && !isOver(playedOn(state, unanswered));
  });

/** @type {(state: State, unanswered: StoredGame["memory"]["unanswered"]) => CommandQueue["game"]} */
function playedOn(state, unanswered) {
  const queue = new CommandQueue(state);
  queue.pushAll(unanswered);
  return queue.game;
}

/** @type {(games: StoredGame[], preferences: Preferences) => void} */
export function showLobby(games, preferences) {
  bindVariantChoices(preferences);
  document.body.classList.add("in-lobby");
  byId("lobby", HTMLElement).hidden = false;
  const wanted = location.pathname === PAGE ? "/" : location.pathname + location.search;
  byId("lobby-return", HTMLAnchorElement).href = location.origin + wanted;
  list(games);
  guardNewGames({ isOnline: () => false, notify: (text) => setText("lobby-message", text) });
  /** @param {string} text */
  async function notify(text) {
    setText("lobby-message", text);
    list(await pruneStoredGames());
  }
  syncStoredGames(joinMessages(notify));
  watchForTheSite();
}

/** @param {StoredGame[]} games */
function list(games) {
  const { next, leads } = readPlace();
  const inOrder = leads && openGameOf(games, next);
  const rows = games.flatMap((game) => (game !== inOrder && row(game)) || []);
  byId("kept-games", HTMLElement).replaceChildren(...rows);
  document.querySelector("#kept-games a")?.classList.add("primary");
  byId("kept", HTMLElement).hidden = !rows.length;
  offerNewGame();
  if (inOrder) offer(".in-order button", "resume", next);
  if (leads) byId("kept", HTMLElement).before(...selectAll("#lobby .in-order"));
}

/**
 * Creates a stored game's line, or returns null if there is nothing to continue or to send.
 * @param {StoredGame} stored
 */
function row(stored) {
  const { state, unanswered } = stored.memory;
  if (!state) return null;
  const game = playedOn(state, unanswered);
  const unsent = unsentMoves(stored);
  const canContinue = !isOver(game) && !isExercise(stored);
  if (!canContinue && !unsent) return null;
  const title = titleOf(stored);
  const progress = describeProgress(game, unsent);
  // Translators: {progress} is such as "12 moves".
  const running = gettext("{progress}. Its clock is running.", { progress });
  // Translators: {progress} is such as "12 moves".
  const stuck = gettext("{progress}. It needs a connection to go on.", { progress });
  const isRunning = state.contest && !state.relaxed && !isOver(game);
  const textContent = isExercise(stored) ? stuck : isRunning ? running : progress;
  const item = create("li", {}, create("span", {}, title, create("small", { className: "muted", textContent })));
  if (!canContinue) return item;
  const ariaLabel = gettext("Continue {title}", { title });
  item.append(create("a", { className: "button", href: addressOf(stored), ariaLabel }, gettext("Continue")));
  return item;
}

/** @type {(game: CommandQueue["game"], unsent: number) => string} */
function describeProgress(game, unsent) {
  if (game.status === "won") return gettext("Won, waiting to send");
  if (isOver(game)) return gettext("Given up, waiting to send");
  const moves = ngettext("{count} move", "{count} moves", game.moves);
  if (!unsent) return moves;
  // Translators: {moves} is such as "12 moves", and {count} of them have yet to reach the server.
  return ngettext("{moves}, {count} waiting to send", "{moves}, {count} waiting to send", unsent, { moves });
}

/** Polls the site, and shows whether it can be reached again. */
async function watchForTheSite() {
  if (!document.hidden) {
    const isBack = await isReachable();
    setText("lobby-heading", isBack ? gettext("You are connected") : gettext("No connection"));
    byId("lobby-return", HTMLElement).hidden = !isBack;
    byId("lobby-offline", HTMLElement).hidden = isBack;
  }
  setTimeout(watchForTheSite, ASK_EVERY_MS);
}
