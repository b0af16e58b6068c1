/** When the game goes on elsewhere, or its player has gone: what stops this table, and what was lost. */

/** @import {Table} from "./table.js" */
import { bindActions, byId, setText } from "../dom.js";
import { isMine } from "../keeping/database.js";
import { isOver } from "../play/game.js";

/** @param {Table} table */
export function watchTakeovers({ controller, connection, keeper }) {
  const takenOver = byId("taken-over-dialog", HTMLDialogElement);

  async function playHere() {
    const kept = await keeper.claim();
    // With nothing kept, the other tab has sent these moves and finished the game.
    if (keeper.isSafe) controller.takeUp(kept?.memory ?? { ...controller.memory, unanswered: [] });
    connection.open();
    takenOver.close();
  }

  /** It is kept until it has been read, so a reload does not hide it. */
  function showLoss() {
    const { loss } = keeper.game;
    if (!loss) return;
    const name = isOver(controller.state) && !keeper.game.about.is_exercise ? "result" : "loss";
    const dialog = byId(`${name}-dialog`, HTMLDialogElement);
    setText(`${name}-news`, loss);
    dialog.addEventListener("close", () => keeper.update({ loss: undefined }), { once: true });
    if (name === "loss" && !dialog.open) dialog.showModal();
  }

  connection.statusChanged.listen((status) => {
    if (status === "taken-over") takenOver.showModal();
    if (status === "signed-out") keeper.release().then(() => location.reload());
  });
  document.addEventListener("visibilitychange", () => isMine(keeper.game) || connection.stop("signed-out"));
  // A page that the Back button brings back as it was has been deaf to the other tabs.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // Dismissing the dialog would leave a table that looks alive and is not.
  takenOver.addEventListener("close", () => connection.status === "taken-over" && takenOver.showModal());
  bindActions({ "play-here": playHere });
  controller.lost.listen(showLoss);
  showLoss();
}
