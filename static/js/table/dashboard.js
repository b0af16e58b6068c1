/** The clock, the counts, and which controls can be used. */

/** @import {Board} from "../board/board.js" */
/** @import {Controller} from "../play/controller.js" */
import { buttonsFor, byId, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { canFinish, isOver } from "../play/game.js";
import { maxRun } from "../rules/rules.js";

/** @param {{controller: Controller, board: Board}} table */
export function runDashboard({ controller, board }) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let nextTick;

  function tick() {
    const { elapsedMs, state } = controller;
    setText("clock", formatDuration(elapsedMs));
    clearTimeout(nextTick);
    if (state.clock_running) nextTick = setTimeout(tick, 1000 - (elapsedMs % 1000));
  }

  function render() {
    const { game, state } = controller;
    const [playing, paused] = [game.status === "playing", game.status === "paused"];
    setText("moves", game.moves);
    setText("undos", game.undos);
    setText("max-move", maxRun(game.position));
    setEach("disabled", {
      undo: !playing || !game.history.done.length,
      redo: !playing || !game.history.undone.length,
      restart: !playing || !game.history.done.length,
      hint: !playing,
      pause: isOver(game),
      "give-up": isOver(game),
    });
    setEach("hidden", {
      pause: !state.pause_allowed,
      undo: !state.undo_allowed,
      redo: !state.undo_allowed,
      restart: !state.undo_allowed,
      finish: !canFinish(game),
      result: !isOver(state),
    });
    byId("assisted", HTMLElement).hidden = !state.assisted;
    byId("paused", HTMLElement).hidden = !paused;
    board.element.classList.toggle("face-down", paused);
    board.element.inert = paused;
    document.body.dataset.saved = String(controller.isSaved);
    tick();
  }

  controller.changed.listen(render);
  controller.confirmed.listen(render);
  render();
}

/** @type {(property: "disabled" | "hidden", byAction: Record<string, boolean>) => void} */
function setEach(property, byAction) {
  for (const [action, value] of Object.entries(byAction)) {
    for (const button of buttonsFor(action)) button[property] = value;
  }
}
