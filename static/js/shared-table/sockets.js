/** When a seat's two sockets are open, and what the page says once they have closed for good. */

/** @import {Connection, ConnectionStatus} from "../play/connection.js" */
/** @import {SharedTable} from "./main.js" */
import { bindActions, byId } from "../dom.js";

/** @type {Partial<Record<ConnectionStatus, string>>} */
const DIALOGS = { "taken-over": "taken-over-dialog", refused: "seat-lost-dialog" };

/**
 * Opens the game's socket and the table's. The table's is closed while the page is hidden, so that
 * the seat is away, and its player gets their notices.
 * @type {(table: SharedTable, tableSocket: Connection) => void}
 */
export function connect({ connection, preferences, suggestions }, tableSocket) {
  function followPage() {
    if (document.hidden || connection.hasStopped) tableSocket.stop("closed");
    else if (tableSocket.hasStopped) tableSocket.open();
  }

  function explainStop() {
    const id = DIALOGS[connection.status];
    if (!id) return;
    for (const dialog of document.querySelectorAll("dialog")) if (dialog.id !== id) dialog.close();
    const dialog = byId(id, HTMLDialogElement);
    if (!dialog.open) dialog.showModal();
    // Dismissing it would leave a table that looks alive and is not.
    dialog.onclose = explainStop;
  }

  connection.statusChanged.listen((status) => {
    if (status === "online") preferences.sendUnsent();
    // A guest who has signed in has the same seat, under a new session.
    if (status === "signed-out") location.reload();
    followPage();
    explainStop();
  });
  tableSocket.statusChanged.listen((status) => {
    if (status === "online") suggestions.repeat();
    if (status === "refused" || status === "signed-out") connection.stop(status);
  });
  document.addEventListener("visibilitychange", followPage);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  bindActions({ "play-here": () => connection.open() });
  tableSocket.stop("closed");
  connection.open();
  followPage();
}
