/** A duel's socket. */

/** @import {Duel} from "../play/protocol.js" */
import { setTexts } from "../dom.js";
import { Connection } from "../play/connection.js";

/**
 * Opens a duel's socket, and calls `onUpdate` with each state of the duel.
 * @type {(duelId: string, onUpdate: (duel: Duel) => void) => Connection}
 */
export function followDuel(duelId, onUpdate) {
  const connection = new Connection(`duels/${duelId}`, { whileHidden: () => true });
  connection.received.listen((message) => message.type === "duel" && onUpdate(message));
  // A page that the browser keeps for its Back button would otherwise go on seeking, or seem to be at the table.
  addEventListener("pagehide", () => connection.stop("closed"));
  connection.open();
  return connection;
}

/**
 * Returns a key that changes whenever the server would render the duel's result differently.
 * @param {Duel} duel
 */
export const resultKey = ({ phase, rival, rival_progress, outcome, rating_change, unmatched }) =>
  JSON.stringify([phase, rival, rival_progress?.status, outcome, rating_change, unmatched]);

/**
 * Shows how far a rival who is still playing has got, under their face in the result.
 * @param {Duel} duel
 */
export function showRivalsCards({ rival_progress: progress, rival_away: isAway }) {
  setTexts(".rival-home", progress ? `${progress.cards_home} home` : "");
  setTexts(".rival-doing", isAway ? "Left the page" : "Playing");
}
