/** The state of the connection, shown only when the player needs to know. */

/** @import {Connection} from "../play/connection.js" */
import { bindActions, byId } from "../dom.js";

// Most drops are over sooner than this, and play goes on through them.
const GRACE_MS = 1500;

/** @param {Connection} connection */
export function showLinkStatus(connection) {
  const reconnecting = byId("reconnecting", HTMLElement);
  const takenOver = byId("taken-over-dialog", HTMLDialogElement);
  const warnSoon = () => setTimeout(() => (reconnecting.hidden = false), GRACE_MS);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let warning = warnSoon();

  connection.statusChanged.listen((status) => {
    document.body.dataset.link = status;
    if (status === "offline" || status === "connecting") {
      warning ??= warnSoon();
      return;
    }
    clearTimeout(warning);
    warning = undefined;
    reconnecting.hidden = true;
    if (status === "taken-over") takenOver.showModal();
    if (status === "signed-out") location.reload();
  });

  bindActions({ "play-here": () => connection.open() });
  // Dismissing the dialog would leave a table that looks alive and is not.
  takenOver.addEventListener("close", () => {
    if (connection.status === "taken-over") takenOver.showModal();
  });
}
