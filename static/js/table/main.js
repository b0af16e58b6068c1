/** The table page, as the site serves it. */

/** @import {State} from "../play/protocol.js" */
/** @import {PreferenceValues} from "../preferences.js" */
/** @import {About} from "../storage/database.js" */
import { pageConfig } from "../dom.js";
import { isOver } from "../play/game.js";
import { Preferences } from "../preferences.js";
import { currentPlayer, installWorker } from "../site.js";
import { createClient } from "../storage/client.js";
import { setUpTable } from "./table.js";

/**
 * @typedef {object} Config
 * @property {State} state
 * @property {About} about
 * @property {PreferenceValues | null} preferences
 * @property {number | null} deadline_in_ms
 */
const { state, about, ...config } = /** @type {Config} */ (pageConfig());

const memory = { state, seq: state.seq, heardAt: Date.now(), unanswered: [] };
const client = createClient({ key: state.id, id: state.id, player: currentPlayer(), about, memory }, state);
const { controller, connection } = client;
const preferences = new Preferences(config.preferences);

/** Reconnects, to learn whether the server has ended the game at its deadline. */
function askAtDeadline() {
  if (connection.status === "online" && !isOver(controller.state)) connection.open();
}

if (config.deadline_in_ms && config.deadline_in_ms > 0) setTimeout(askAtDeadline, config.deadline_in_ms + 200);
export const table = await setUpTable(client, preferences, state);
installWorker();
