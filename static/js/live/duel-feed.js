/** A duel's socket. */

/** @import {Duel} from "../play/protocol.js" */
import { setTexts } from "../dom.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { Connection } from "../play/connection.js";

// Translators: Under a rival's name: they have closed the game's page.
export const AWAY = gettext("Left the page");
export const PLAYING = pgettext("a player's status", "Playing");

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
  // Translators: How many cards are on the foundations.
  const home = progress ? ngettext("{count} home", "{count} home", progress.cards_home) : "";
  setTexts(".rival-home", home);
  setTexts(".rival-doing", isAway ? AWAY : PLAYING);
}
