/** Sends the moves of games that no page has open. */

/** @import {State} from "../play/protocol.js" */
/** @import {KeptGame} from "./database.js" */
/** @import {Sitting} from "./sitting.js" */
import { counted } from "../format.js";
import { isOver } from "../play/game.js";
import { ask } from "../site.js";
import { unsentMoves } from "./database.js";
import { isHeld } from "./keeper.js";
import { sitDown } from "./sitting.js";

const RETRY_MS = 3000;

/**
 * Returns what to tell the player once it has arrived or been refused, however long that takes.
 * @param {KeptGame} game
 * @returns {Promise<{news?: string, loss?: string}>} Empty if another page has taken it on.
 */
export async function deliver(game) {
  const moves = unsentMoves(game);
  if (!game.memory.state) return { news: `open this game to send ${counted(moves, "move")}.` };
  if (await isHeld(game.key)) return {};
  const sitting = sitDown(game, game.memory.state);
  const { controller, keeper } = sitting;
  const kept = await keeper.claim({ from: game.holder });
  if (kept) {
    controller.takeUp(kept.memory);
    await send(sitting);
  }
  await keeper.release();
  if (!kept || !controller.isSaved) return {};
  if (keeper.game.loss !== game.loss) return { loss: keeper.game.loss };
  if (isOver(controller.state)) return { news: `sent your ${controller.state.status === "won" ? "win" : "game"}.` };
  return moves ? { news: `sent ${counted(moves, "move")}.` } : {};
}

/** @param {Sitting} sitting */
async function send(sitting) {
  const { controller, connection } = sitting;
  controller.confirmed.listen(() => controller.isSaved && connection.stop("closed"));
  // A socket would take the game from the device that is playing it, for nothing.
  const state = controller.isLocal ? null : await stateOnServer(sitting);
  if (state && controller.isOvertakenBy(state)) connection.received.emit(state);
  if (connection.hasStopped) return;
  await new Promise((resolve) => {
    connection.statusChanged.listen(() => connection.hasStopped && resolve(null));
    connection.open();
  });
}

/**
 * Waits until the site answers.
 * @param {Sitting} sitting
 * @returns {Promise<State | null>}
 */
async function stateOnServer({ controller, connection }) {
  while (!connection.hasStopped) {
    const response = await ask(`/api/v1/games/${controller.state.id}`);
    if (response && response.status < 500) return response.ok ? response.json().catch(() => null) : null;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (0.5 + Math.random())));
  }
  return null;
}
