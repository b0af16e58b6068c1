/** The page that stands in when the site cannot be reached: a stored game, a new one, or a choice. */

/** @import {State} from "../play/protocol.js" */
/** @import {StoredGame} from "../storage/database.js" */
import { setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { Preferences } from "../preferences.js";
import { LAST_DEAL } from "../rules/deals.js";
import { createClient } from "../storage/client.js";
import { pruneStoredGames } from "../storage/database.js";
import { changePlace, readPlace } from "../storage/place.js";
import { setUpTable } from "../table/table.js";
import { dealOffline, variantToDeal, winnableDeal } from "./dealing.js";
import { addressOf, isExercise, openGameOf, showLobby } from "./lobby.js";

const asked = new URLSearchParams(location.search);
const preferences = new Preferences();
const games = await pruneStoredGames();
const name = asked.get("game") ?? location.pathname.match(/^\/games\/([\w-]+)\/$/)?.[1];
const chosen = asked.has("new") ? dealAsAsked() : games.find(({ key, id }) => name && [key, id].includes(name));

// This table has no goal to show, and its Undo would fail a puzzle.
if (chosen?.memory.state && !isExercise(chosen)) await play(chosen, chosen.memory.state);
else showLobby(games, preferences);

/** Deals the game that the address asks for, or says why its number is wrong. */
function dealAsAsked() {
  const inOrder = asked.get("in_order");
  const deal = inOrder || asked.get("deal")?.normalize("NFKC");
  const variant = variantToDeal(inOrder ? null : asked.get("variant"), Boolean(deal));
  const number = deal ? Number(deal) : winnableDeal(asked.get("difficulty"), variant);
  if (Number.isInteger(number) && number >= 1 && number <= LAST_DEAL) {
    if (inOrder) changePlace({ next: Math.max(number, readPlace().next), leads: true, isUnsent: true });
    return (inOrder && openGameOf(games, number)) || dealOffline(number, variant);
  }
  setText("lobby-message", gettext("Deals are numbered from 1 to {last:,}.", { last: LAST_DEAL }));
  return undefined;
}

/**
 * Opens the table for a stored game or a new one.
 * @type {(game: Omit<StoredGame, "holder" | "keptAt">, state: State) => Promise<void>}
 */
async function play(game, state) {
  const client = createClient(game, state);
  const { controller, connection } = client;
  history.replaceState(null, "", game.id ? `/games/${game.id}/` : addressOf(game));
  controller.restore(game.memory);
  // From now on a reload finds the game on the site, or else here again.
  connection.statusChanged.listen((status) => {
    if (status === "online") history.replaceState(null, "", `/games/${controller.state.id}/`);
  });
  // Only the site's own table can show a mode's panel.
  let isAsking = false;
  controller.confirmed.listen(async () => {
    if (!game.about.has_panel || !controller.isSaved || isAsking) return;
    isAsking = true;
    if (await connection.hasTable()) location.replace(location.href);
    else isAsking = false;
  });
  await setUpTable(client, preferences);
}
