/** The page of a shared table, for someone who is seated at it. */

/** @import {Command, State} from "../play/protocol.js" */
/** @import {PreferenceValues} from "../preferences.js" */
/** @import {About} from "../storage/database.js" */
/** @import {Table} from "../table/table.js" */
import { animateDeal } from "../board/animations.js";
import { bindActions, byId, pageConfig } from "../dom.js";
import { Connection } from "../play/connection.js";
import { Preferences } from "../preferences.js";
import { currentPlayer, installWorker } from "../site.js";
import { GameConnection } from "../storage/client.js";
import { GameStorage } from "../storage/game-storage.js";
import { showDeadEnd } from "../table/hints.js";
import { runMenu } from "../table/menu.js";
import { makeOffers } from "../table/offers.js";
import { playSounds } from "../table/sound.js";
import { acceptInput, drawTable } from "../table/table.js";
import { Company } from "./company.js";
import { SharedController } from "./controller.js";
import { bindGestures, sharePointing, suggestInstead } from "./gestures.js";
import { showMarks } from "./marks.js";
import { Narrator, narrate } from "./narrator.js";
import { runPanel, runReactions } from "./panel.js";
import { runPeopleSheet } from "./people.js";
import { presentSharedResult } from "./result.js";
import { connect } from "./sockets.js";
import { Suggestions } from "./suggestions.js";
import { keepTurns } from "./turns.js";

/** @typedef {{controller: SharedController, company: Company, suggestions: Suggestions, narrator: Narrator}} Parts */
/** @typedef {Table & Parts} SharedTable */

/** @typedef {{state: State, about: About, preferences: PreferenceValues | null}} Config */
const { state, about, preferences } = /** @type {Config} */ (pageConfig());
const seats = JSON.parse(byId("table-seats", HTMLScriptElement).text);

// It is never claimed, so nothing is written: a shared game cannot be played with no signal.
const memory = { state, seq: state.seq, heardAt: Date.now(), unanswered: [] };
const storage = new GameStorage({ key: state.id, id: state.id, player: currentPlayer(), about, memory });
const connection = new GameConnection(storage);
const tableSocket = new Connection(`tables/${seats.id}`);
const controller = new SharedController(state, connection);
const company = new Company(seats, tableSocket);
const suggestions = new Suggestions(controller, company);
keepTurns(controller, company);

const client = { controller, connection, storage, company, suggestions, narrator: new Narrator() };
const table = drawTable(client, new Preferences(preferences));

/** @type {Command} The one that the player has agreed to. Any other asks first. */
const RESTART = { type: "restart" };
/** @param {Command} command */
controller.divert = (command) => {
  if (command.type === "move") return suggestInstead(table, command.move);
  if (command.type !== "restart" || command === RESTART) return false;
  byId("restart-dialog", HTMLDialogElement).showModal();
  return true;
};
bindActions({ "restart-for-all": () => controller.send(RESTART) });

if (!state.seq) animateDeal(table.board);
acceptInput(table);
showDeadEnd(controller, table.notices);
runMenu(table);
playSounds(table);
makeOffers(table);
sharePointing(table);
bindGestures(table);
showMarks(table);
narrate(table);
runPanel(table);
runReactions(table);
runPeopleSheet(table);
presentSharedResult(table);
connect(table, tableSocket);
installWorker();
