/** What is waiting to be sent, and what the wait costs. Shown only when the player needs to know. */

/** @import {Table} from "./table.js" */
import { byId, setText } from "../dom.js";
import { counted } from "../format.js";
import { canFinish, isOver } from "../play/game.js";

// Most drops are over sooner than this, and play goes on through them.
const GRACE_MS = 1500;
const SHUT_OUT = "The site answers, but its games cannot connect. If this lasts, tell whoever runs it.";

/** @param {Table} table */
export function showLinkStatus(table) {
  const { controller, connection, keeper } = table;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let grace;
  let [isLate, refusal] = [false, ""];

  function render() {
    const isBehind = connection.status !== "online" || !controller.isSaved;
    if (isBehind) grace ??= setTimeout(() => ((isLate = true), render()), GRACE_MS);
    else startGraceAgain();
    const isShown = (isLate || controller.isLocal) && !connection.hasStopped;
    const [news, detail] = isShown ? describe(table) : [refusal, ""];
    setText("link-news", news);
    setText("link-detail", isShown && connection.isShutOut ? `${detail} ${SHUT_OUT}` : detail);
    byId("link-status", HTMLElement).hidden = !news;
    if (isShown && hasWonInWaiting(table)) setText("result-delay", "Your time includes the wait for a connection.");
    Object.assign(document.body.dataset, { link: connection.status, kept: keeper.isSafe && !keeper.isWriting });
  }

  function startGraceAgain() {
    clearTimeout(grace);
    [grace, isLate] = [undefined, false];
  }

  connection.received.listen((message) => {
    if (message.type === "refused") refusal = message.message;
    // A slow line that keeps answering is no news.
    if (message.type === "state" && message.ack !== null && !isLate) startGraceAgain();
    render();
  });
  for (const signal of [connection.statusChanged, controller.changed, keeper.wrote]) signal.listen(render);
  addEventListener("beforeunload", (event) => !keeper.isSafe && controller.unsentMoves && event.preventDefault());
  render();
}

/** @param {Table} table */
const hasWonInWaiting = ({ controller: { game, state, isLocal }, keeper }) =>
  !isLocal && !keeper.game.about.is_exercise && state.clock_running && (game.status === "won" || canFinish(game));

/**
 * The news, which a screen reader is told, and a detail that may change with every move.
 * @type {(table: Table) => [string, string]}
 */
function describe({ controller, connection, keeper }) {
  const { game, state, unsentMoves, isLocal } = controller;
  const warning = keeper.isSafe ? "" : " Keep this page open: this browser cannot store your moves.";
  const ending = `${game.status === "won" ? "Won" : "Given up"}, waiting to send.`;
  if (isLocal) {
    const news = isOver(game) ? ending : "Offline game, not ranked.";
    return [news + warning, warning ? "" : "It is kept on this device."];
  }
  if (isOver(state)) return ["", ""];
  const link = connection.status === "online" ? "The server is slow." : "Reconnecting…";
  if (keeper.game.about.is_exercise) return [link + warning, "Your moves are judged once they arrive."];
  const isTimed = state.clock_running || (state.status === "paused" && !canFinish(game));
  if (isOver(game)) {
    const cost = state.contest ? " It counts only once it arrives." : "";
    const clock = `The clock runs until ${cost ? "then" : "it arrives"}.`;
    return [ending + cost + warning, isTimed && game.status === "won" ? clock : ""];
  }
  if (game.status === "paused" && !controller.isSaved && isTimed) {
    return [`${link} The clock runs until the pause arrives.${warning}`, ""];
  }
  if (canFinish(game) && state.clock_running) {
    return [`${link} The clock runs until your moves arrive.${warning}`, ""];
  }
  const waiting = unsentMoves ? `${counted(unsentMoves, "move")} waiting to send.` : "";
  if (state.contest) return [`${link} Moves count only once they arrive.${warning}`, waiting];
  return [link + warning, warning ? waiting : `Play on. ${waiting || "Your moves are kept on this device."}`];
}
