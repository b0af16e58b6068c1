/** The offline page with no game open: a list of the stored games, and forms to deal a new one. */

/** @import {State} from "../play/protocol.js" */
/** @import {Preferences} from "../preferences.js" */
/** @import {StoredGame} from "../storage/database.js" */
import { byId, create, selectAll, setText } from "../dom.js";
import { counted } from "../format.js";
import { isOver } from "../play/game.js";
import { CommandQueue } from "../play/queue.js";
import { bindVariantChoices } from "../preferences.js";
import { isReachable } from "../site.js";
import { pruneStoredGames, unsentMoves } from "../storage/database.js";
import { readPlace } from "../storage/place.js";
import { joinMessages, syncStoredGames } from "../storage/sync.js";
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
  if (inOrder) offer(".in-order button", "Continue deal #", next);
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
  const progress = game.status === "won" ? "Won" : isOver(game) ? "Given up" : counted(game.moves, "move");
  const waiting = isOver(game) ? ", waiting to send" : unsent ? `, ${unsent} waiting to send` : "";
  const clock = state.contest && !state.relaxed && !isOver(game) ? ". Its clock is running." : "";
  const need = isExercise(stored) ? ". It needs a connection to go on." : "";
  const status = create("small", { className: "muted", textContent: progress + waiting + clock + need });
  const item = create("li", {}, create("span", {}, stored.about.title, status));
  if (!canContinue) return item;
  const ariaLabel = `Continue ${stored.about.title}`;
  item.append(create("a", { className: "button", href: addressOf(stored), textContent: "Continue", ariaLabel }));
  return item;
}

/** Polls the site, and shows whether it can be reached again. */
async function watchForTheSite() {
  if (!document.hidden) {
    const isBack = await isReachable();
    setText("lobby-heading", isBack ? "You are connected" : "No connection");
    byId("lobby-return", HTMLElement).hidden = !isBack;
    byId("lobby-offline", HTMLElement).hidden = isBack;
  }
  setTimeout(watchForTheSite, ASK_EVERY_MS);
}
