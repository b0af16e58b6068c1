/** Stops the clock while the tab is hidden, in games that may be paused. */

/** @import {Table} from "./table.js" */

/** @param {Table} table */
export function pauseWhileHidden({ controller, connection, keeper }) {
  // A reload hides the page too. A mark in storage tells the next page to resume the game.
  const note = `freecell.auto-paused.${keeper.game.key}`;

  function follow() {
    const { status } = controller.game;
    if (document.hidden) {
      if (status !== "playing" || !controller.send({ type: "pause" })) return;
      keeper.flush();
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
