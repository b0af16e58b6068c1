/** The replay page: the table's board under a set of playback controls. */

/** @import {PreferenceValues} from "../preferences.js" */
/** @import {Log, Seat} from "./timeline.js" */
import { Board } from "../board/board.js";
import { copy, linkTo, send } from "../clipboard.js";
import { bindActions, byId, pageConfig, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { gettext } from "../i18n.js";
import { shortcutOf } from "../keys.js";
import { Preferences } from "../preferences.js";
import { isWon } from "../rules/position.js";
import { listMoves } from "./move-list.js";
import { Playback } from "./playback.js";
import { timelines } from "./timeline.js";
import { showPlaying } from "./transport.js";

/** @typedef {{history: Log, seats: Record<number, Seat>, preferences?: PreferenceValues | null}} Config */
const config = /** @type {Config} */ (pageConfig());

const { line, everything } = timelines(config.history, config.seats);
const playback = new Playback(line);
const board = new Board(byId("board", HTMLElement), playback.frame.position);
const scrubber = byId("scrubber", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const withUndos = byId("with-undos", HTMLInputElement);
const toReview = document.querySelector("a#review");

const actions = {
  first: () => playback.seek(0),
  back: () => playback.seek(playback.index - 1),
  play: () => playback.toggle(),
  forward: () => playback.seek(playback.index + 1),
  last: () => playback.seek(playback.last),
  async share() {
    const link = linkTo(`${location.pathname}?move=${moveOnLine()}`);
    setText("shared", await copy(link, gettext("Copied a link to move {number}.", { number: moveOnLine() })));
  },
  async challenge() {
    const link = linkTo(byId("copy-challenge", HTMLElement).dataset.path ?? "");
    setText("shared", await send(link));
  },
};
/** @type {Record<string, () => void>} */
const KEYS = {
  Home: actions.first,
  ArrowLeft: actions.back,
  " ": actions.play,
  ArrowRight: actions.forward,
  End: actions.last,
};

/** Returns the latest move of the final line that the frame on show has been through. */
function moveOnLine() {
  return playback.frames.slice(0, playback.index + 1).findLast((frame) => line[frame.moves] === frame)?.moves ?? 0;
}

function render() {
  const { frame, index, last, playing } = playback;
  board.show(frame.position);
  setText("clock", formatDuration(frame.elapsedMs));
  setText("moves", gettext("{part} of {total}", { part: frame.moves, total: line.length - 1 }));
  const playOn = document.getElementById("play-from-here");
  const disabled = line[frame.moves] !== frame || isWon(frame.position);
  if (playOn) Object.assign(playOn, { value: frame.moves, disabled });
  showPlaying(playing);
  setText("caption", frame.seat ? `${frame.seat.name}: ${frame.caption}` : frame.caption);
  const ariaValueText = gettext("Move {number}", { number: frame.moves });
  Object.assign(scrubber, { max: last, value: index, ariaValueText });
}

/**
 * Runs a key's shortcut, unless the focused control needs that key.
 * @param {KeyboardEvent} event
 */
function followKey(event) {
  const { target, altKey, ctrlKey, metaKey } = event;
  const key = shortcutOf(event);
  const ownsKey = key === " " ? "a, button, select, summary, [type=checkbox]" : "select";
  if (altKey || ctrlKey || metaKey || !(key in KEYS)) return;
  if (target instanceof Element && target.matches(ownsKey)) return;
  event.preventDefault();
  KEYS[key]();
}

board.setAppearance(new Preferences(config.preferences).values);
playback.changed.listen(render);
listMoves(playback);
bindActions(actions);
document.addEventListener("keydown", followKey);
scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));
speed.addEventListener("change", () => playback.setSpeed(Number(speed.value) || null));
withUndos.addEventListener("change", () => playback.setFrames(withUndos.checked ? everything : line));
byId("with-undos-label", HTMLElement).hidden = everything.length === line.length;

playback.seek(Math.trunc(Number(new URLSearchParams(location.search).get("move"))) || 0);
// Notices that are stored, and links that were sent, ask for the review in this way.
if (location.hash === "#review" && toReview) {
  location.replace(toReview.getAttribute("href") + (playback.index ? `&at=${playback.index}` : ""));
}
