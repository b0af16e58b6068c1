/** The table page: one controller, and the views and inputs around it. */

/** @import {Change} from "../play/controller.js" */
/** @import {Command, State} from "../play/protocol.js" */
/** @import {PreferenceValues} from "../preferences.js" */
/** @import {Log} from "../replay/timeline.js" */
import { Board } from "../board/board.js";
import { deal, endFlourishes } from "../board/flourishes.js";
import { bindActions, byId, pageConfig, setText } from "../dom.js";
import { Connection } from "../play/connection.js";
import { Controller } from "../play/controller.js";
import { isOver } from "../play/game.js";
import { describeChange } from "../play/narration.js";
import { socketUrl } from "../play/protocol.js";
import { Preferences } from "../preferences.js";
import { legalMoves } from "../rules/legal-moves.js";
import { positionsAlong } from "../rules/rules.js";
import { pauseWhileHidden } from "./auto-pause.js";
import { runDashboard } from "./dashboard.js";
import { raceGhost } from "./ghost.js";
import { Hand } from "./hand.js";
import { Hints, offerWayBack } from "./hints.js";
import { KeyboardInput } from "./keyboard.js";
import { runLight } from "./light.js";
import { showLinkStatus } from "./link-status.js";
import { runMenu } from "./menu.js";
import { Notices } from "./notices.js";
import { PointerInput } from "./pointer.js";
import { presentResult } from "./result.js";
import { playSounds } from "./sound.js";
import { acceptTypedInput } from "./typed-input.js";

/**
 * @typedef {object} Config
 * @property {State} state
 * @property {PreferenceValues | null} preferences
 * @property {number | null} deadline_in_ms
 * @property {Log | null} ghost
 */
const config = /** @type {Config} */ (pageConfig());

const preferences = new Preferences(config.preferences);
const connection = new Connection(socketUrl(`games/${config.state.id}`));
const controller = new Controller(config.state, connection);
const board = new Board(byId("board", HTMLElement), controller.game.position);
const notices = new Notices();
const hand = new Hand({ controller, board, notices, preferences });
const table = { controller, board, notices, preferences, hand };
const hints = new Hints(table);

/** @param {Command} command */
const sends = (command) => () => controller.send(command);
/** @param {string} id */
const opens = (id) => () => byId(id, HTMLDialogElement).showModal();

const actions = {
  undo: sends({ type: "undo" }),
  redo: sends({ type: "redo" }),
  restart: sends({ type: "restart" }),
  finish: sends({ type: "finish" }),
  resign: sends({ type: "resign" }),
  resume: sends({ type: "resume" }),
  pause: togglePause,
  hint: () => hints.next(),
  type: () => byId("typed", HTMLInputElement).focus(),
  menu: opens("menu-dialog"),
  keys: opens("keys-dialog"),
  "give-up": opens("give-up-dialog"),
};

function togglePause() {
  controller.send({ type: controller.game.status === "paused" ? "resume" : "pause" });
}

/** @param {Change} change */
function showChange(change) {
  const { before, game, command } = change;
  const played = command ? game.played : [];
  endFlourishes(board);
  board.show(...(played.length ? positionsAlong(before.position, played) : [game.position]));
  notices.dismiss();
  notices.announce(describeChange(change));
  if (game.status === "playing" && !legalMoves(game.position).length) {
    offerWayBack(controller, notices);
  }
}

/** @param {number} count */
function showWatchers(count) {
  byId("watchers", HTMLElement).hidden = !count;
  setText("watcher-count", count);
}

/** At a deadline the server may end the game. Connecting again shows whether it has. */
function askAtDeadline() {
  if (connection.status === "online" && !isOver(controller.state)) connection.open();
}

board.setLook(preferences.values);
preferences.changed.listen((values) => board.setLook(values));
controller.changed.listen(showChange);
controller.refused.listen((message) => notices.show(message));
// A hint that was on its way is lost with the socket.
connection.statusChanged.listen((status) => status === "offline" && hints.forget());
connection.received.listen((message) => {
  if (message.type === "watchers") showWatchers(message.count);
  else if (message.type === "state" && message.ack === null) showWatchers(0);
});

bindActions(actions);
new PointerInput(table);
new KeyboardInput(table, actions);
acceptTypedInput(table, actions);
runDashboard(table);
runMenu(table);
runLight(table);
presentResult(table);
playSounds(table);
showLinkStatus(connection);
pauseWhileHidden(controller, connection);
if (config.ghost) raceGhost(table, config.ghost);
if (config.deadline_in_ms && config.deadline_in_ms > 0) setTimeout(askAtDeadline, config.deadline_in_ms + 200);

if (controller.game.seq === 0) deal(board);
connection.open();
