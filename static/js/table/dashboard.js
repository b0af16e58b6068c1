/** The clock, the counts, and which controls can be used. */

/** @import {Table} from "./table.js" */
import { buttonsFor, byId, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { canFinish, isOver } from "../play/game.js";
import { maxRun } from "../rules/rules.js";

/** @param {Table} table */
export function runDashboard({ controller, board, preferences }) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let nextTick;

  function tick() {
    const { elapsedMs, state } = controller;
    setText("clock", formatDuration(elapsedMs));
    clearTimeout(nextTick);
    if (!isOver(state)) nextTick = setTimeout(tick, Math.max(1000 - (elapsedMs % 1000), 100));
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
      result: !controller.hasEnded,
    });
    labelTool("pause", paused ? "Resume" : "Pause", paused ? "play" : "pause");
    labelTool("hint", state.help_allowed ? "Hint" : "Legal moves", "hint");
    const { hide_clock, hide_scores } = preferences.values;
    byId("time-score", HTMLElement).hidden = hide_clock;
    for (const score of document.querySelectorAll(".scores .count")) score.toggleAttribute("hidden", hide_scores);
    byId("undo-score", HTMLElement).hidden ||= !state.undo_allowed;
    byId("assisted", HTMLElement).hidden = !state.assisted;
    byId("paused", HTMLElement).hidden = !paused;
    board.element.classList.toggle("face-down", paused);
    board.element.inert = paused;
    document.body.dataset.saved = String(controller.isSaved);
    // For a mode's panel.
    document.body.dataset.home = String(Object.values(game.position.foundations).reduce((sum, rank) => sum + rank));
    tick();
  }

  controller.changed.listen(render);
  controller.confirmed.listen(render);
  preferences.changed.listen(render);
  render();
}

/** @type {(action: string, label: string, icon: string) => void} */
function labelTool(action, label, icon) {
  for (const button of buttonsFor(action)) {
    const words = button.querySelector("span");
    if (!words || words.textContent === label) continue;
    button.title = button.title.replace(String(words.textContent), label);
    words.textContent = label;
    button.querySelector("use")?.setAttribute("href", `#icon-${icon}`);
  }
}

/** @type {(property: "disabled" | "hidden", byAction: Record<string, boolean>) => void} */
function setEach(property, byAction) {
  for (const [action, value] of Object.entries(byAction)) {
    for (const button of buttonsFor(action)) button[property] = value;
  }
}
