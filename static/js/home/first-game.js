/** A newcomer's game, on the home page. Its first move starts it on the site, whose table then takes over. */

import { Board } from "../board/board.js";
import { byId } from "../dom.js";
import { dealOffline } from "../offline/dealing.js";
import { Connection } from "../play/connection.js";
import { Controller } from "../play/controller.js";
import { pagePreferences } from "../preferences.js";
import { leaveFirstMoves } from "../storage/first-moves.js";
import { MoveInput } from "../table/move-input.js";
import { Notices } from "../table/notices.js";
import { PointerInput } from "../table/pointer.js";

const form = byId("first-game", HTMLFormElement);
const deal = Number(new FormData(form).get("deal"));
const { state } = dealOffline(deal, "8x4").memory;
// The connection is never opened, so the moves wait in the controller.
const controller = new Controller(state, new Connection(""));
const board = new Board(byId("board", HTMLElement), controller.game.position);
const preferences = pagePreferences();
const input = new MoveInput({ controller, board, notices: new Notices(), preferences });
const largePrint = byId("large-print", HTMLInputElement);

function showAppearance() {
  board.setAppearance(preferences.values);
  largePrint.checked = preferences.values.large_print;
}

showAppearance();
preferences.changed.listen(showAppearance);
largePrint.addEventListener("change", () => preferences.update({ large_print: largePrint.checked }));
new PointerInput({ controller, board, input, preferences });

// Whoever is quicker than the table's page loses no move.
controller.changed.listen(({ game }) => {
  board.show(game.position);
  leaveFirstMoves(deal, controller.snapshot.unanswered.map(({ command }) => command));
  if (game.seq === 1) form.requestSubmit();
});

// After Back, the game is elsewhere, and its player is no newcomer.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
