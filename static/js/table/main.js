/** The table page, as the site serves it. */

/** @import {About} from "../keeping/database.js" */
/** @import {State} from "../play/protocol.js" */
/** @import {PreferenceValues} from "../preferences.js" */
/** @import {Log} from "../replay/timeline.js" */
import { pageConfig } from "../dom.js";
import { sitDown } from "../keeping/sitting.js";
import { closeOffer, makeOffer, noteOffered } from "../lessons/offer.js";
import { installWorker } from "../offline/install.js";
import { isOver } from "../play/game.js";
import { Preferences } from "../preferences.js";
import { currentPlayer } from "../site.js";
import { raceGhost } from "./ghost.js";
import { layTable } from "./table.js";

/**
 * @typedef {object} Config
 * @property {State} state
 * @property {About} about
 * @property {PreferenceValues | null} preferences
 * @property {number | null} deadline_in_ms
 * @property {Log | null} ghost
 */
const { state, about, ...config } = /** @type {Config} */ (pageConfig());

const memory = { state, seq: state.seq, heardAt: Date.now(), unanswered: [] };
const sitting = sitDown({ key: state.id, id: state.id, player: currentPlayer(), about, memory }, state);
const { controller, connection } = sitting;
const preferences = new Preferences(config.preferences);

/** At a deadline the server may end the game. Connecting again shows whether it has. */
function askAtDeadline() {
  if (connection.status === "online" && !isOver(controller.state)) connection.open();
}

if (config.deadline_in_ms && config.deadline_in_ms > 0) setTimeout(askAtDeadline, config.deadline_in_ms + 200);
if (config.ghost) raceGhost({ controller, preferences }, config.ghost);
export const table = await layTable(sitting, preferences, state);
installWorker();
if (!controller.game.seq && makeOffer()) {
  noteOffered();
  controller.changed.listen(({ command }) => command?.type === "move" && closeOffer());
}
