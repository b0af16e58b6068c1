/** Stops the clock while the tab is hidden, in games that may be paused. */

/** @import {Connection} from "../play/connection.js" */
/** @import {Controller} from "../play/controller.js" */

/** @type {(controller: Controller, connection: Connection) => void} */
export function pauseWhileHidden(controller, connection) {
  // A reload hides the page too. A mark in storage tells the next page to resume the game.
  const note = `freecell.auto-paused.${controller.state.id}`;

  function follow() {
    const { status } = controller.game;
    if (document.hidden) {
      if (status === "playing" && controller.send({ type: "pause" })) {
        sessionStorage.setItem(note, "yes");
      }
    } else if (connection.status === "online" && sessionStorage.getItem(note)) {
      sessionStorage.removeItem(note);
      if (status === "paused") controller.send({ type: "resume" });
    }
  }

  if (!controller.state.pause_allowed) return;
  document.addEventListener("visibilitychange", follow);
  connection.statusChanged.listen((status) => status === "online" && follow());
}
