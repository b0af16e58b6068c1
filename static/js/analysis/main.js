/** The analysis board: a study, the cards that show and play it, and the engine. */

/** @import {PreferenceValues} from "../preferences.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Playable} from "../table/move-input.js" */
/** @import {Branch, Node} from "./study.js" */
import { Board } from "../board/board.js";
import { copy, linkTo } from "../clipboard.js";
import { bindActions, buttonsFor, byId, create, pageConfig, selectAll, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { shortcutOf } from "../keys.js";
import { Preferences, readFromBrowser, saveInBrowser } from "../preferences.js";
import { showPlaying } from "../replay/transport.js";
import { isWon } from "../rules/position.js";
import { autoplayLine, formatMove, movingCards, parseMove, play, positionsAlong } from "../rules/rules.js";
import { Signal } from "../signal.js";
import { apiSend } from "../site.js";
import { KeyboardInput, acceptTypedInput } from "../table/keyboard.js";
import { MoveInput } from "../table/move-input.js";
import { Notices } from "../table/notices.js";
import { PointerInput } from "../table/pointer.js";
import { addressOf, gameText, showAddress, studyText, variantText, writeBoard } from "./address.js";
import { arrowsOn } from "./arrows.js";
import { Engine } from "./engine.js";
import { Review } from "./review.js";
import { Study, movesTo } from "./study.js";
import { listLine, siblingOf, stepFrom } from "./tree.js";
import { listChoices, markCards, verdictOf } from "./verdicts.js";

/**
 * @typedef {object} Config
 * @property {Position} start
 * @property {number | null} deal
 * @property {Branch[]} branches
 * @property {number} at
 * @property {number} most_moves
 * @property {{id: string, line: string[]} | null} game
 * @property {string | null} secret_path
 * @property {PreferenceValues | null} preferences
 */

const SWITCH_KEY = "freecell.analysis";
const PLAYING_STEP_MS = 1200;

const config = /** @type {Config} */ (pageConfig());
const { start, deal, game, secret_path: secretPath } = config;
const opened = new URLSearchParams(location.search);
const preferences = new Preferences(config.preferences);
const study = new Study(start, { ...config, mostMoves: config.most_moves });
const board = new Board(byId("board", HTMLElement), study.current.position);
const notices = new Notices();
const engine = new Engine(study, (node, keep_rank) => apiSend("POST", "analysis", { text: textTo(node), keep_rank }));
const review = game && new Review(study, game.line);
const drawArrows = arrowsOn(board);
const engineSwitch = byId("engine-switch", HTMLInputElement);
/** @type {ReturnType<typeof setInterval> | undefined} Set while the line plays by itself. */
let playing;
let shown = study.current;

/** @param {Node} node */
const textTo = (node) => gameText(start, deal, movesTo(node));
const address = () => addressOf(study, { deal, game: game?.id, secretPath });

/** @type {Playable} The study, as the table's inputs know a game. */
const controller = {
  changed: new Signal(),
  state: { undo_allowed: true },
  get game() {
    return { position: study.current.position, status: /** @type {const} */ ("playing") };
  },
  send: (command) => command.type === "move" && makeMove(command.move),
};
const input = new MoveInput({ controller, board, notices, preferences });

/**
 * Returns the moves home that would follow a move, if the player has autoplay, and their cards.
 * @param {string} move
 */
function followers(move) {
  const after = play(study.current.position, parseMove(move));
  const line = preferences.values.autoplay ? autoplayLine(after) : [];
  const along = [after, ...positionsAlong(after, line)];
  return { moves: line.map(formatMove), cards: line.flatMap((each, at) => movingCards(along[at], each)) };
}

/** @param {string} move */
const makeMove = (move) => study.play([move, ...followers(move).moves]);

/** Makes the first move of the best line, with the safe ones that follow it there. */
function makeBestMove() {
  const moves = engine.outlook?.win?.moves ?? [];
  if (!moves.length) return;
  const ahead = new Study(study.current.position, { branches: [[0, moves]] });
  study.play(movesTo(stepFrom(ahead, 1, preferences.values.autoplay)));
}

/** @param {Node} [node] */
function deleteFrom(node) {
  const putBack = study.delete(node);
  if (!node || !putBack) return;
  // Translators: {move} is such as "7♥ to cell".
  const text = gettext("Deleted {move}, and what followed it.", { move: node.label });
  // Translators: Restores the moves that were deleted.
  notices.show(text, { [gettext("Put it back")]: putBack });
}

const isAtEnd = () => study.current === study.line.at(-1);
const canGoOn = () => !isAtEnd() || Boolean(engine.outlook?.win?.moves.length);

/** @param {boolean} isOn */
function setPlaying(isOn) {
  clearInterval(playing);
  playing = isOn ? setInterval(() => (canGoOn() ? actions.forward() : setPlaying(false)), PLAYING_STEP_MS) : undefined;
  showPlaying(isOn);
}

const actions = {
  first: () => study.goTo(study.root),
  back: () => study.goTo(stepFrom(study, -1, preferences.values.autoplay)),
  forward: () => (isAtEnd() ? makeBestMove() : study.goTo(stepFrom(study, 1, preferences.values.autoplay))),
  last: () => study.goTo(study.line[study.line.length - 1]),
  best: makeBestMove,
  play() {
    const starts = !playing;
    setPlaying(starts);
    if (starts) (canGoOn() ? actions.forward : actions.first)();
  },
  "add-line"() {
    const end = study.add(study.current, engine.outlook?.win?.moves ?? []);
    if (end) study.goTo(end, study.current.moves);
  },
  promote: () => study.promote(),
  "leave-branch": () => study.leaveBranch(),
  "delete-branch": () => deleteFrom(study.branch),
  "delete-move": () => deleteFrom(study.line[stepFrom(study, -1, preferences.values.autoplay).moves + 1]),
  "give-up-rank"() {
    engine.keepsRank = false;
    engine.turn(true);
  },
  review: () => review?.load(opened),
  menu: () => byId("menu-dialog", HTMLDialogElement).showModal(),
  share: async () => setText("shared", await copy(linkTo(address()), gettext("Copied a link to the whole study."))),
  "copy-text": async () => setText("shared", await copy(studyText(study, deal), gettext("Copied the study as text."))),
  export() {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(studyText(study, deal))}`;
    create("a", { href, download: "freecell-study.txt" }).click();
  },
};
/** @type {Record<string, () => void>} */
const KEYS = {
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  End: actions.last,
  ArrowUp: () => study.goTo(siblingOf(study, -1)),
  ArrowDown: () => study.goTo(siblingOf(study, 1)),
};

/**
 * Walks the tree, before the table's keys hear of it. On a pile or in a field, the arrows have their usual job.
 * @param {KeyboardEvent} event
 */
function followKey(event) {
  const { target, altKey, ctrlKey, metaKey } = event;
  const key = shortcutOf(event);
  if (altKey || ctrlKey || metaKey || !(key in KEYS)) return;
  if (target instanceof Element && target.closest("#board, dialog, #typed")) return;
  event.preventDefault();
  event.stopPropagation();
  setPlaying(false);
  KEYS[key]();
}

/** Moves the cards to the place on show, and points the address and the page's links at it. */
function showPlace() {
  const { current, line } = study;
  const passed = line[shown.moves] === shown ? line.slice(shown.moves + 1, current.moves + 1) : [];
  const isOneStep = passed.length && passed.slice(1).every(({ isSafe }) => isSafe);
  if (current !== shown) {
    controller.changed.emit({});
    notices.announce(gettext("{move}.", { move: (isOneStep ? passed[0] : current).caption }));
    board.show(...(isOneStep ? passed : [current]).map(({ position }) => position));
  }
  shown = current;
  notices.dismiss();
  const { position } = current;
  const editor = `/analysis/edit/?variant=${variantText(position)}&board=${writeBoard(position)}`;
  document.getElementById("change-cards")?.setAttribute("href", editor);
  // Practice from the game itself keeps its link to a daily, and is allowed while that is open.
  const isInGame = game && study.isAlong(game.line);
  byId("from-game", HTMLInputElement).value = isInGame ? game.id : "";
  byId("from-text", HTMLInputElement).value = isInGame ? "" : textTo(current);
  byId("play-from-here", HTMLButtonElement).value = String(current.moves);
  for (const button of buttonsFor("delete-move")) button.disabled = !current.parent;
  byId("play-from-here", HTMLButtonElement).disabled = isWon(position) || Boolean(secretPath && !isInGame);
}

/** Shows what the engine says. At a mistake the review has the cards, so as not to give away a retry. */
function showVerdicts() {
  const { outlook } = engine;
  const { position, caption, moves } = study.current;
  const isInReview = byId("engine-panel", HTMLElement).hidden;
  const mistake = isInReview ? review?.choice : undefined;
  const isRefused = isInReview && engine.problem && !engine.problem.willPass;
  // Translators: “Every move” is the name of a tab.
  const verdict = isRefused ? gettext("No engine: “Every move” says why") : verdictOf(engine);
  const said = isWon(position) ? gettext("Every card is home.") : verdict;
  setText("caption", mistake ? gettext("Before move {number}", { number: moves + 1 }) : said || caption);
  listChoices(engine, makeMove, (move) => followers(move).cards);
  markCards(board, input, mistake ? undefined : outlook);
  drawArrows(mistake ?? { position, better: outlook?.win?.moves[0] });
  for (const button of buttonsFor("best")) button.disabled = !outlook?.win?.moves.length;
}

for (const tab of selectAll("[data-panel]")) {
  tab.addEventListener("click", () => {
    for (const other of selectAll("[data-panel]")) {
      other.ariaPressed = String(other === tab);
      byId(String(other.dataset.panel), HTMLElement).hidden = other !== tab;
    }
    showVerdicts();
  });
}
engineSwitch.addEventListener("change", () => {
  saveInBrowser(SWITCH_KEY, { isOff: !engineSwitch.checked });
  engine.turn(engineSwitch.checked);
});
// Whatever else the player does, the line stops playing.
document.addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-action=play]"))) setPlaying(false);
});
document.addEventListener("keydown", followKey, { capture: true });

board.setAppearance(preferences.values);
bindActions(actions);
const type = () => byId("typed", HTMLInputElement).focus();
const shortcuts = { undo: actions.back, redo: actions.forward, hint: actions.best, finish: actions.last, type };
new PointerInput({ controller, board, input, preferences });
new KeyboardInput({ board, input }, { ...shortcuts, menu: actions.menu, pause: actions.play });
acceptTypedInput({ input, notices }, shortcuts);
listLine(study, review);
study.changed.listen(showPlace);
for (const signal of [study.changed, engine.changed, board.caughtUp, input.picked]) signal.listen(showVerdicts);
new ResizeObserver(showVerdicts).observe(board.element);
study.overflowed.listen(() => {
  setPlaying(false);
  notices.show(gettext("A study holds {most:,} moves at most. Delete some to make room.", { most: config.most_moves }));
});

engineSwitch.checked = !Reflect.get(readFromBrowser(SWITCH_KEY), "isOff");
engine.turn(engineSwitch.checked);
setPlaying(false);
study.redraw();
study.changed.listen(() => showAddress(address()));
// A game's own address stays until it has somewhere to be, so that a reload still opens at the first finding.
if (!game && (location.search || location.pathname !== "/analysis/")) showAddress(address());
actions.review();
