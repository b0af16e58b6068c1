/** The table's messages about syncing: moves that wait or were lost, and a game that goes on elsewhere. */

/** @import {Table} from "./table.js" */
import { bindActions, byId, setText } from "../dom.js";
import { sentences } from "../format.js";
import { gettext, ngettext } from "../i18n.js";
import { canFinish, isOver } from "../play/game.js";
import { isMine } from "../storage/database.js";

// Most drops are over sooner than this, and play goes on through them.
const GRACE_MS = 1500;
const SOCKET_BLOCKED = gettext("The site answers, but its games cannot connect.");
const DELAYED = gettext("Your time includes the wait for a connection.");

/**
 * Shows what is waiting to be sent and what the wait costs, once the wait is long enough to matter.
 * @param {Table} table
 */
export function showSyncStatus(table) {
  const { controller, connection, storage } = table;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let grace;
  let [isLate, refusal] = [false, ""];

  function render() {
    const isBehind = connection.status !== "online" || !controller.isSaved;
    if (isBehind) grace ??= setTimeout(endGrace, GRACE_MS);
    else startGraceAgain();
    const isShown = (isLate || controller.isLocal) && !connection.hasStopped;
    const [headline, detail] = isShown ? describe(table) : [refusal, ""];
    setText("link-message", headline);
    const isBlocked = isShown && connection.isSocketBlocked;
    setText("link-detail", isBlocked ? sentences(detail, SOCKET_BLOCKED) : detail);
    setText("link-staff", isBlocked ? gettext("If this lasts, tell the staff.") : "");
    byId("link-staff", HTMLElement).hidden = !isBlocked;
    byId("link-status", HTMLElement).hidden = !headline;
    if (isShown && hasUnsentWin(table)) setText("result-delay", DELAYED);
    Object.assign(document.body.dataset, { link: connection.status, kept: storage.isSafe && !storage.isWriting });
  }

  function endGrace() {
    isLate = true;
    render();
  }

  function startGraceAgain() {
    clearTimeout(grace);
    grace = undefined;
    isLate = false;
  }

  connection.received.listen((message) => {
    if (message.type === "refused") refusal = message.message;
    // A slow line that keeps answering is not worth a message.
    if (message.type === "state" && message.ack !== null && !isLate) startGraceAgain();
    render();
  });
  for (const signal of [connection.statusChanged, controller.changed, storage.wrote]) signal.listen(render);
  addEventListener("beforeunload", (event) => !storage.isSafe && controller.unsentMoves && event.preventDefault());
  render();
}

/**
 * Returns whether the game is won here while the server's clock is still running.
 * @param {Table} table
 */
const hasUnsentWin = ({ controller: { game, state, isLocal }, storage }) =>
  !(isLocal || state.relaxed || storage.game.about.is_exercise) &&
  state.clock_running &&
  (game.status === "won" || canFinish(game));

/**
 * Returns a headline, which a screen reader is told, and a detail that may change with every move.
 * @type {(table: Table) => [string, string]}
 */
function describe({ controller, connection, storage }) {
  const { game, state, unsentMoves, isLocal } = controller;
  const warning = !storage.isSafe && gettext("Keep this page open: this browser cannot store your moves.");
  const ending = game.status === "won" ? gettext("Won, waiting to send.") : gettext("Given up, waiting to send.");
  if (isLocal) {
    const headline = isOver(game) ? ending : gettext("Offline game, not ranked.");
    // Translators: "It" is the game.
    return [sentences(headline, warning), warning ? "" : gettext("It is kept on this device.")];
  }
  if (isOver(state)) return ["", ""];
  const cause = connection.status === "online" ? gettext("The server is slow.") : gettext("Reconnecting…");
  if (storage.game.about.is_exercise) {
    return [sentences(cause, warning), gettext("Your moves are judged once they arrive.")];
  }
  const isTimed = !state.relaxed && (state.clock_running || (state.status === "paused" && !canFinish(game)));
  if (isOver(game)) {
    // Translators: "It" is a finished game, which has yet to reach the server.
    const cost = state.contest && gettext("It counts only once it arrives.");
    // Translators: Until a win reaches the server.
    const clock = cost ? gettext("The clock runs until then.") : gettext("The clock runs until it arrives.");
    return [sentences(ending, cost, warning), isTimed && game.status === "won" ? clock : ""];
  }
  if (game.status === "paused" && !controller.isSaved && isTimed) {
    return [sentences(cause, gettext("The clock runs until the pause arrives."), warning), ""];
  }
  if (canFinish(game) && isTimed) {
    return [sentences(cause, gettext("The clock runs until your moves arrive."), warning), ""];
  }
  const waiting = unsentMoves
    ? ngettext("{count} move waiting to send.", "{count} moves waiting to send.", unsentMoves)
    : "";
  if (state.contest && !state.relaxed) {
    return [sentences(cause, gettext("Moves count only once they arrive."), warning), waiting];
  }
  if (warning) return [sentences(cause, warning), waiting];
  // Translators: Keep playing, though there is no connection.
  return [cause, sentences(gettext("Play on."), waiting || gettext("Your moves are kept on this device."))];
}

/**
 * Stops the table when another tab or device takes the game, or its player signs out; and shows lost moves.
 * @param {Table} table
 */
export function watchTakeovers({ controller, connection, storage }) {
  const takenOver = byId("taken-over-dialog", HTMLDialogElement);

  async function playHere() {
    const stored = await storage.claim();
    // With nothing stored, the other tab has sent these moves and finished the game.
    if (storage.isSafe) controller.restore(stored?.memory ?? { ...controller.snapshot, unanswered: [] });
    connection.open();
    takenOver.close();
  }

  /** Shows the message about lost moves. It stays stored until it has been read, so a reload does not hide it. */
  function showLoss() {
    const { loss } = storage.game;
    if (!loss) return;
    const name = isOver(controller.state) && !storage.game.about.is_exercise ? "result" : "loss";
    const dialog = byId(`${name}-dialog`, HTMLDialogElement);
    setText(`${name}-message`, loss);
    dialog.addEventListener("close", () => storage.update({ loss: undefined }), { once: true });
    if (name === "loss" && !dialog.open) dialog.showModal();
  }

  connection.statusChanged.listen((status) => {
    if (status === "taken-over") takenOver.showModal();
    if (status === "signed-out") storage.release().then(() => location.reload());
  });
  document.addEventListener("visibilitychange", () => isMine(storage.game) || connection.stop("signed-out"));
  // A page that the Back button brings back as it was has been deaf to the other tabs.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // Dismissing the dialog would leave a table that looks alive and is not.
  takenOver.addEventListener("close", () => connection.status === "taken-over" && takenOver.showModal());
  bindActions({ "play-here": playHere });
  controller.lost.listen(showLoss);
  showLoss();
}
