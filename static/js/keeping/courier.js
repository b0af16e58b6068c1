/** Sends the moves of games that no page has open. */

/** @import {KeptGame} from "./database.js" */
import { counted } from "../format.js";
import { unsentMoves } from "./database.js";
import { isHeld } from "./keeper.js";
import { sitDown } from "./sitting.js";

/**
 * Returns what to tell the player once it has arrived or been refused, however long that takes.
 * @param {KeptGame} game
 * @returns {Promise<{sent?: string, loss?: string}>} Empty if another page has taken it on.
 */
export async function deliver(game) {
  if (!game.memory.state || (await isHeld(game.key))) return {};
  const { controller, connection, keeper } = sitDown(game, game.memory.state);
  const kept = await keeper.claim({ from: game.holder });
  if (kept) {
    controller.takeUp(kept.memory);
    await new Promise((resolve) => {
      controller.confirmed.listen(() => controller.isSaved && connection.stop("closed"));
      connection.statusChanged.listen(() => connection.hasStopped && resolve(null));
      connection.open();
    });
  }
  await keeper.release();
  if (!kept || !controller.isSaved) return {};
  if (keeper.game.loss !== game.loss) return { loss: keeper.game.loss };
  const what = controller.state.status === "won" ? "your win" : counted(unsentMoves(game), "move");
  return { sent: `${game.about.title}: sent ${what}.` };
}
