/** The game's name, its clock and counts, and which controls can be used. */

/** @import {Position} from "../rules/position.js" */
/** @import {Table} from "./table.js" */
import { buttonsFor, byId, selectAll, setText, setTexts } from "../dom.js";
import { formatDuration } from "../format.js";
import { gettext, ngettext, npgettext } from "../i18n.js";
import { canFinish, isOver } from "../play/game.js";
import { emptyCells, emptyColumns } from "../rules/position.js";
import { maxRun } from "../rules/rules.js";
import { apiGet } from "../site.js";
import { titleOf } from "../storage/titles.js";

/** @type {Record<string, string>} */
const DIFFICULTIES = { easy: gettext("Easy"), medium: gettext("Medium"), hard: gettext("Hard") };

/**
 * Keeps the clock, the counts and the buttons up to date with the game.
 * @param {Table} table
 */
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
      undo: !playing || !game.history.done.length || !controller.allows("undo"),
      redo: !playing || !game.history.undone.length || !controller.allows("redo"),
      restart: !playing || !game.history.done.length || !controller.allows("restart"),
      finish: !controller.allows("finish"),
      hint: !playing,
      ask: isOver(game),
      pause: isOver(game),
      "give-up": isOver(game) || !controller.allows("resign"),
    });
    setEach("hidden", {
      pause: !state.pause_allowed,
      undo: !state.undo_allowed,
      redo: !state.undo_allowed,
      restart: !state.undo_allowed,
      finish: !canFinish(game),
      result: !controller.hasEnded,
    });
    // Translators: Buttons in a narrow bar under the cards. Keep them short.
    labelTool("pause", paused ? gettext("Resume") : gettext("Pause"), paused ? "play" : "pause");
    labelTool("hint", state.help_allowed ? gettext("Hint") : gettext("Legal moves"), "hint");
    const { hide_clock, hide_scores } = preferences.values;
    byId("time-score", HTMLElement).hidden = state.relaxed || hide_clock;
    for (const score of selectAll(".scores .count")) score.hidden = hide_scores;
    byId("undo-score", HTMLElement).hidden ||= !state.undo_allowed;
    byId("assisted", HTMLElement).hidden = state.relaxed || !state.assisted;
    byId("paused", HTMLElement).hidden = !paused;
    board.element.classList.toggle("face-down", paused);
    board.element.inert = paused;
    document.body.dataset.saved = String(controller.isSaved);
    tick();
  }

  controller.changed.listen(render);
  controller.confirmed.listen(render);
  preferences.changed.listen(render);
  render();
}

/**
 * Says what "Max move" means, with this position's numbers.
 * @param {Position} position
 */
export function explainMaxMove(position) {
  const cells = npgettext("after With", "{count} empty cell", "{count} empty cells", emptyCells(position).length);
  const empty = emptyColumns(position).length;
  const columns = npgettext("after With", "{count} empty column", "{count} empty columns", empty);
  const most = maxRun(position);
  const values = { cells, columns, fewer: maxRun(position, { toEmptyColumn: true }) };
  if (!empty) {
    // Translators: {cells} is the message "{count} empty cells", which is used only after this "With".
    return ngettext(
      "With {cells} and no empty column, you can move {count} card at a time.",
      "With {cells} and no empty column, you can move {count} cards at a time.",
      most,
      values,
    );
  }
  // Translators: {cells} and {columns} are "{count} empty cells" and "{count} empty columns". {fewer} is a number.
  return ngettext(
    "With {cells} and {columns}, you can move {count} card at a time, or {fewer} to an empty column.",
    "With {cells} and {columns}, you can move {count} cards at a time, or {fewer} to an empty column.",
    most,
    values,
  );
}

/**
 * Changes the words and the icon of an action's buttons.
 * @type {(action: string, label: string, icon: string) => void}
 */
function labelTool(action, label, icon) {
  for (const button of buttonsFor(action)) {
    const words = button.querySelector("span");
    if (!words || words.textContent === label) continue;
    button.title = button.title.replace(String(words.textContent), label);
    words.textContent = label;
    button.querySelector("use")?.setAttribute("href", `#icon-${icon}`);
  }
}

/**
 * Sets `disabled` or `hidden` on the buttons of each action.
 * @type {(property: "disabled" | "hidden", byAction: Record<string, boolean>) => void}
 */
function setEach(property, byAction) {
  for (const [action, value] of Object.entries(byAction)) {
    for (const button of buttonsFor(action)) button[property] = value;
  }
}

/**
 * Shows the game's title, difficulty and links. The site's table has most of them, and the offline one none.
 * @param {Table} table
 */
export function showAbout({ controller, connection, storage }) {
  function show() {
    const { difficulty, has_deadline, give_up_warning, leaderboard_url, is_exercise } = storage.game.about;
    const title = titleOf(storage.game);
    document.title = `${title} · ${document.documentElement.dataset.siteName}`;
    setTexts(".game-title", title);
    setTexts(".difficulty", DIFFICULTIES[difficulty ?? ""] ?? "");
    // A game with a deadline would run on unseen behind a new one, and a contest would seem skipped.
    for (const element of selectAll(".starts-a-game")) {
      element.hidden = Boolean(has_deadline || is_exercise) || controller.state.contest;
    }
    document.getElementById("undo-instead")?.toggleAttribute("hidden", !controller.state.undo_allowed);
    // The offline table has a casual game's already, and in today's language.
    if (give_up_warning && controller.state.kind !== "casual") setText("give-up-warning", give_up_warning);
    byId("deal-links", HTMLElement).hidden = !leaderboard_url;
    if (leaderboard_url) byId("deal-link", HTMLAnchorElement).href = leaderboard_url;
  }

  let hasAsked = Boolean(storage.game.about.is_exercise); // a position has no difficulty
  connection.statusChanged.listen(async (status) => {
    if (status !== "online" || hasAsked || storage.game.about.difficulty) return;
    const answer = await apiGet(`games/${controller.state.id}/difficulty`);
    hasAsked = Boolean(answer);
    if (answer?.difficulty) storage.update({ about: { ...storage.game.about, difficulty: answer.difficulty } });
    show();
  });
  show();
}

/**
 * Shows how many people are watching, while any are.
 * @param {Table} table
 */
export function showWatchers({ connection }) {
  /** @param {number} count */
  function show(count) {
    byId("watchers", HTMLElement).hidden = !count;
    setText("watcher-count", count);
  }

  connection.received.listen((message) => {
    if (message.type === "watchers") show(message.count);
    else if (message.type === "state" && message.ack === null) show(0);
  });
}
