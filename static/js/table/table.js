/** A table: one game, and the views and inputs around it. */

/** @import {Change} from "../play/controller.js" */
/** @import {Command, State} from "../play/protocol.js" */
/** @import {Preferences} from "../preferences.js" */
/** @import {GameClient} from "../storage/client.js" */
import { animateDeal, cancelAnimations } from "../board/animations.js";
import { Board } from "../board/board.js";
import { bindActions, byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { describeChange } from "../play/narration.js";
import { samePosition } from "../rules/position.js";
import { positionsAlong } from "../rules/rules.js";
import { takeFirstMoves } from "../storage/first-moves.js";
import { joinMessages, syncStoredGames } from "../storage/sync.js";
import { explainMaxMove, runDashboard, showAbout, showWatchers } from "./dashboard.js";
import { Hints, runWinnableLight, showDeadEnd } from "./hints.js";
import { KeyboardInput, acceptTypedInput } from "./keyboard.js";
import { guardNewGames, runMenu } from "./menu.js";
import { MoveInput } from "./move-input.js";
import { Notices } from "./notices.js";
import { makeOffers } from "./offers.js";
import { PointerInput } from "./pointer.js";
import { presentResult } from "./result.js";
import { playSounds } from "./sound.js";
import { showSyncStatus, watchTakeovers } from "./sync-status.js";

/** @typedef {GameClient & {board: Board, notices: Notices, preferences: Preferences, input: MoveInput}} Table */

/**
 * Draws the board, restores any stored moves, starts the views and inputs, and connects.
 * @param {GameClient} client
 * @param {Preferences} preferences
 * @param {State} [fresh] The state that came with the page, if the site made it.
 * @returns {Promise<Table>}
 */
export async function setUpTable(client, preferences, fresh) {
  const { controller, connection, storage } = client;
  // The cards come first, since a clock may be running.
  const table = drawTable(client, preferences);
  const { board, notices } = table;
  const firstMoves = takeFirstMoves(controller.state);
  if (controller.game.seq === 0 && !firstMoves.length) animateDeal(board);

  const { about } = storage.game;
  const stored = await storage.claim();
  if (fresh && stored && stored.about.language !== about.language) storage.update({ about });
  if (stored) controller.restore(stored.memory, fresh);
  for (const command of firstMoves) controller.send(command);

  acceptInput(table);
  showDeadEnd(controller, notices);
  showAbout(table);
  runMenu(table);
  runWinnableLight(table);
  if (!storage.game.about.is_exercise) presentResult(table);
  playSounds(table);
  showSyncStatus(table);
  showWatchers(table);
  watchTakeovers(table);
  pauseWhileHidden(table);
  makeOffers(table);
  /** @param {string} text */
  function notify(text) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // it would hide the notice
    notices.show(text);
  }
  guardNewGames({ isOnline: () => connection.status === "online", notify });
  connection.statusChanged.listen((status) => status === "online" && preferences.sendUnsent());
  connection.open();
  const report = joinMessages((text, onRead) => notices.show(text, onRead && { [gettext("OK")]: onRead }));
  syncStoredGames(report, storage.game.key);
  return table;
}

/**
 * Draws the board and the dashboard, and has them follow the game.
 * @template {GameClient} Client
 * @param {Client} client
 * @param {Preferences} preferences
 */
export function drawTable(client, preferences) {
  const { controller } = client;
  const board = new Board(byId("board", HTMLElement), controller.game.position);
  const notices = new Notices();
  const input = new MoveInput({ controller, board, notices, preferences });
  const table = { ...client, board, notices, preferences, input };
  board.setAppearance(preferences.values);
  preferences.changed.listen((values) => board.setAppearance(values));
  runDashboard(table);
  controller.changed.listen((change) => showChange(table, change));
  controller.refused.listen((message) => notices.show(message));
  return table;
}

/**
 * Binds the buttons, the pointer and the keyboard to the game.
 * @param {Table} table
 */
export function acceptInput(table) {
  const { controller, notices } = table;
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
    /** @param {MouseEvent} [click] The second of a double one would undo the first. */
    pause: (click) =>
      click?.detail === 2 || controller.send({ type: controller.game.status === "paused" ? "resume" : "pause" }),
    hint: () => hints.next(),
    type: () => byId("typed", HTMLInputElement).focus(),
    "max-move": () => notices.show(explainMaxMove(controller.game.position)),
    menu: opens("menu-dialog"),
    new: opens("new-game-dialog"),
    settings: opens("settings-dialog"),
    keys: opens("keys-dialog"),
    "give-up": opens("give-up-dialog"),
  };
  bindActions(actions);
  new PointerInput(table);
  new KeyboardInput(table, actions);
  acceptTypedInput(table, actions);
}

/**
 * Moves the cards for a change in the game, and announces it.
 * @type {(table: Table, change: Change) => void}
 */
function showChange({ controller, board, notices }, change) {
  const { before, game, command } = change;
  const played = command ? game.played : [];
  if (command || !samePosition(before.position, game.position)) cancelAnimations(board);
  board.show(...(played.length ? positionsAlong(before.position, played) : [game.position]));
  notices.dismiss();
  if (!change.byOthers) notices.announce(describeChange(change));
  showDeadEnd(controller, notices);
}

/**
 * Pauses the game while the tab is hidden, if it may be paused.
 * @param {Table} table
 */
function pauseWhileHidden({ controller, connection, storage }) {
  // A reload hides the page too. A mark in storage tells the next page to resume the game.
  const note = `freecell.auto-paused.${storage.game.key}`;

  function follow() {
    const { status } = controller.game;
    if (document.hidden) {
      if (status !== "playing" || !controller.send({ type: "pause" })) return;
      storage.flush();
      sessionStorage.setItem(note, "yes");
    } else if (sessionStorage.getItem(note) && (status === "paused" || connection.status === "online")) {
      // Until it is online, this page may not know of the pause that the last one sent.
      sessionStorage.removeItem(note);
      if (status === "paused") controller.send({ type: "resume" });
    }
  }

  if (!controller.state.pause_allowed) return;
  document.addEventListener("visibilitychange", follow);
  connection.statusChanged.listen((status) => status === "online" && follow());
  if (!document.hidden) follow();
}
