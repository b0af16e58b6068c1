/** A table: one game, and the views and inputs around it. */

/** @import {Sitting} from "../keeping/sitting.js" */
/** @import {Change} from "../play/controller.js" */
/** @import {Command, State} from "../play/protocol.js" */
/** @import {Preferences} from "../preferences.js" */
import { Board } from "../board/board.js";
import { deal, endFlourishes } from "../board/flourishes.js";
import { bindActions, byId, setText } from "../dom.js";
import { inOneLine, runErrands } from "../keeping/errands.js";
import { describeChange } from "../play/narration.js";
import { samePosition } from "../rules/position.js";
import { positionsAlong } from "../rules/rules.js";
import { pauseWhileHidden } from "./auto-pause.js";
import { runDashboard, showAbout } from "./dashboard.js";
import { Hand } from "./hand.js";
import { Hints, tellOfDeadEnd } from "./hints.js";
import { KeyboardInput } from "./keyboard.js";
import { runLight } from "./light.js";
import { showLinkStatus } from "./link-status.js";
import { runMenu } from "./menu.js";
import { guardNewGames } from "./new-games.js";
import { Notices } from "./notices.js";
import { PointerInput } from "./pointer.js";
import { presentResult } from "./result.js";
import { playSounds } from "./sound.js";
import { watchTakeovers } from "./takeovers.js";
import { acceptTypedInput } from "./typed-input.js";

/** @typedef {Sitting & {board: Board, notices: Notices, preferences: Preferences, hand: Hand}} Table */

/**
 * @param {Sitting} sitting
 * @param {Preferences} preferences
 * @param {State} [fresh] The state that came with the page, if the site made it.
 * @returns {Promise<Table>}
 */
export async function layTable(sitting, preferences, fresh) {
  const { controller, connection, keeper } = sitting;
  const board = new Board(byId("board", HTMLElement), controller.game.position);
  const notices = new Notices();
  const hand = new Hand({ controller, board, notices, preferences });
  const table = { ...sitting, board, notices, preferences, hand };

  // The cards come first, since a clock may be running.
  board.setLook(preferences.values);
  preferences.changed.listen((values) => board.setLook(values));
  if (controller.game.seq === 0) deal(board);
  runDashboard(table);
  controller.changed.listen((change) => showChange(table, change));
  controller.refused.listen((message) => notices.show(message));

  const kept = await keeper.claim();
  if (kept) controller.takeUp(kept.memory, fresh);

  acceptInput(table);
  tellOfDeadEnd(controller, notices);
  showAbout(table);
  runMenu(table);
  runLight(table);
  if (!keeper.game.about.is_exercise) presentResult(table);
  playSounds(table);
  showLinkStatus(table);
  showWatchers(table);
  watchTakeovers(table);
  pauseWhileHidden(table);
  /** @param {string} text */
  function tell(text) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // it would hide the notice
    notices.show(text);
  }
  guardNewGames({ isOnline: () => connection.status === "online", tell });
  connection.statusChanged.listen((status) => status === "online" && preferences.sendUnsent());
  connection.open();
  runErrands(inOneLine((text, onRead) => notices.show(text, onRead && { OK: onRead })), keeper.game.key);
  return table;
}

/** @param {Table} table */
function acceptInput(table) {
  const { controller } = table;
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
    menu: opens("menu-dialog"),
    keys: opens("keys-dialog"),
    "give-up": opens("give-up-dialog"),
  };
  bindActions(actions);
  new PointerInput(table);
  new KeyboardInput(table, actions);
  acceptTypedInput(table, actions);
}

/** @type {(table: Table, change: Change) => void} */
function showChange({ controller, board, notices }, change) {
  const { before, game, command } = change;
  const played = command ? game.played : [];
  if (command || !samePosition(before.position, game.position)) endFlourishes(board);
  board.show(...(played.length ? positionsAlong(before.position, played) : [game.position]));
  notices.dismiss();
  notices.announce(describeChange(change));
  tellOfDeadEnd(controller, notices);
}

/** @param {Table} table */
function showWatchers({ connection }) {
  /** @param {number} count */
  function show(count) {
    byId("watchers", HTMLElement).hidden = !count;
    setText("watcher-count", count);
  }

  connection.received.listen((message) => {
    if (message.type === "watchers") show(message.count);
    else if (message.type === "state" && message.ack === null) show(0);
  });
}
