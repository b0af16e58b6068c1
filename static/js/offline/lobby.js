/** With no connection and no game open: the games that are kept here, and new ones. */

/** @import {KeptGame} from "../keeping/database.js" */
/** @import {Preferences} from "../preferences.js" */
import { byId, create, setText } from "../dom.js";
import { counted } from "../format.js";
import { unsentMoves } from "../keeping/database.js";
import { inOneLine, runErrands } from "../keeping/errands.js";
import { tidy } from "../keeping/tidying.js";
import { isOver } from "../play/game.js";
import { CommandQueue } from "../play/queue.js";
import { isReachable } from "../site.js";
import { guardNewGames } from "../table/new-games.js";
import { bindVariantChoices } from "../variant-choice.js";

const ASK_EVERY_MS = 4000;
const PAGE = "/offline/";

/** @param {{key: string}} game */
export const addressOf = ({ key }) => `${PAGE}?game=${key}`;

/** @param {Pick<KeptGame, "about">} game */
export const isExercise = ({ about }) => Boolean(about.is_exercise);

/** @type {(games: KeptGame[], preferences: Preferences) => void} */
export function showLobby(games, preferences) {
  bindVariantChoices(preferences);
  document.body.classList.add("in-lobby");
  byId("lobby", HTMLElement).hidden = false;
  const wanted = location.pathname === PAGE ? "/" : location.pathname + location.search;
  byId("lobby-return", HTMLAnchorElement).href = location.origin + wanted;
  list(games);
  guardNewGames({ isOnline: () => false, tell: (text) => setText("lobby-news", text) });
  /** @param {string} text */
  async function tell(text) {
    setText("lobby-news", text);
    list(await tidy());
  }
  runErrands(inOneLine(tell));
  watchForTheSite();
}

/** @param {KeptGame[]} games */
function list(games) {
  const rows = games.flatMap((game) => row(game) ?? []);
  byId("kept-games", HTMLElement).replaceChildren(...rows);
  document.querySelector("#kept-games a")?.classList.add("primary");
  byId("kept", HTMLElement).hidden = !rows.length;
}

/** @param {KeptGame} kept */
function row(kept) {
  const { state, unanswered } = kept.memory;
  if (!state) return null;
  const queue = new CommandQueue(state);
  queue.pushAll(unanswered);
  const [{ game }, unsent] = [queue, unsentMoves(kept)];
  const canContinue = !isOver(game) && !isExercise(kept);
  if (!canContinue && !unsent) return null;
  const progress = game.status === "won" ? "Won" : isOver(game) ? "Given up" : counted(game.moves, "move");
  const waiting = isOver(game) ? ", waiting to send" : unsent ? `, ${unsent} waiting to send` : "";
  const clock = state.contest && !isOver(game) ? ". Its clock is running." : "";
  const need = isExercise(kept) ? ". It needs a connection to go on." : "";
  const words = create("span", { textContent: kept.about.title });
  words.append(create("small", { className: "muted", textContent: progress + waiting + clock + need }));
  const item = create("li", {});
  item.append(words);
  if (!canContinue) return item;
  const ariaLabel = `Continue ${kept.about.title}`;
  item.append(create("a", { className: "button", href: addressOf(kept), textContent: "Continue", ariaLabel }));
  return item;
}

async function watchForTheSite() {
  if (!document.hidden) {
    const isBack = await isReachable();
    setText("lobby-heading", isBack ? "You are connected" : "No connection");
    byId("lobby-return", HTMLElement).hidden = !isBack;
    byId("lobby-offline", HTMLElement).hidden = isBack;
  }
  setTimeout(watchForTheSite, ASK_EVERY_MS);
}
