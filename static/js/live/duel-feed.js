/** A duel's socket. */

/** @import {Duel} from "../play/protocol.js" */
import { Connection } from "../play/connection.js";
import { socketUrl } from "../play/protocol.js";

/** @type {(duelId: string, onNews: (duel: Duel) => void) => Connection} */
export function followDuel(duelId, onNews) {
  const connection = new Connection(socketUrl(`duels/${duelId}`), { whileHidden: () => true });
  connection.received.listen((message) => message.type === "duel" && onNews(message));
  connection.open();
  return connection;
}

/**
 * Differs whenever the server would render the duel's result differently.
 * @param {Duel} duel
 */
export const editionOf = ({ phase, rival, rival_progress, outcome, rating_change, unmatched }) =>
  JSON.stringify([phase, rival, rival_progress?.status, outcome, rating_change, unmatched]);

/**
 * How far a rival who is still playing has got, in the list of attempts.
 * @param {Duel} duel
 */
export function showRivalsCards({ rival_progress: progress }) {
  const text = progress ? `· ${progress.cards_home} home` : "";
  for (const element of document.querySelectorAll(".rival-home")) {
    if (element.textContent !== text) element.textContent = text;
  }
}
