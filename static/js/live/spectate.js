/** A board that follows somebody else's game. */

/** @import {State} from "../play/protocol.js" */
/** @import {PreferenceValues} from "../preferences.js" */
import { Board } from "../board/board.js";
import { Connection } from "../play/connection.js";
import { positionIn } from "../rules/position.js";
import { parseMove, positionsAlong } from "../rules/rules.js";

const FOR_GOOD = [404, 409];

/**
 * Shows a game live in `element`, and returns the connection that follows it.
 * @param {HTMLElement} element
 * @param {string} gameId
 * @param {PreferenceValues} preferences
 */
export function spectate(element, gameId, preferences) {
  const connection = new Connection(`games/${gameId}/watch`);
  /** @type {{board: Board, state: State} | undefined} */
  let shown;

  connection.received.listen((state) => {
    if (state.type === "refused") element.classList.add("face-down");
    if (state.type !== "state") return;
    const board = shown?.board ?? new Board(element, positionIn(state));
    if (!shown) board.setAppearance(preferences);
    // Each state is whole, so after a missed one the board goes straight to this.
    const before = shown?.state.seq === state.seq - 1 && state.played.length ? shown.state : null;
    const line = state.played.map(parseMove);
    board.show(...(before ? positionsAlong(positionIn(before), line) : [positionIn(state)]));
    element.classList.toggle("face-down", state.status === "paused");
    shown = { board, state };
  });
  // A browser is not told why a socket was refused, so the API is asked.
  let wasOnline = false;
  connection.statusChanged.listen(async (status) => {
    const couldNotOpen = status === "offline" && !wasOnline;
    wasOnline = status === "online";
    const reply = couldNotOpen && (await fetch(`/api/v1/games/${gameId}`).catch(() => null));
    if (reply && FOR_GOOD.includes(reply.status)) connection.giveUp((await reply.json()).message);
  });
  connection.open();
  return connection;
}
