/** The replay page: the table's board under a set of playback controls. */

/** @import {PreferenceValues} from "../preferences.js" */
/** @import {Log} from "./timeline.js" */
import { Board } from "../board/board.js";
import { bindActions, buttonsFor, byId, pageConfig, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { Preferences } from "../preferences.js";
import { Playback } from "./playback.js";
import { timelines } from "./timeline.js";

const config = /** @type {{history: Log, preferences?: PreferenceValues | null}} */ (pageConfig());

const { line, everything } = timelines(config.history);
const playback = new Playback(line);
const board = new Board(byId("board", HTMLElement), playback.frame.position);
const scrubber = byId("scrubber", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const withUndos = byId("with-undos", HTMLInputElement);

const actions = {
  first: () => playback.seek(0),
  back: () => playback.seek(playback.index - 1),
  play: () => playback.toggle(),
  forward: () => playback.seek(playback.index + 1),
  last: () => playback.seek(playback.last),
};
/** @type {Record<string, () => void>} */
const KEYS = {
  Home: actions.first,
  ArrowLeft: actions.back,
  " ": actions.play,
  ArrowRight: actions.forward,
  End: actions.last,
};

function render() {
  const { frame, index, last, playing } = playback;
  board.show(frame.position);
  setText("clock", formatDuration(frame.elapsedMs));
  setText("moves", `${frame.moves} of ${line.length - 1}`);
  // Reading out every move of a running replay would drown everything else.
  byId("caption", HTMLElement).ariaLive = playing ? "off" : "polite";
  setText("caption", frame.caption);
  Object.assign(scrubber, { max: last, value: index, ariaValueText: `Move ${frame.moves}` });
  for (const button of buttonsFor("play")) {
    button.ariaLabel = playing ? "Pause" : "Play";
    button.querySelector("use")?.setAttribute("href", playing ? "#icon-pause" : "#icon-play");
  }
}

/** @param {KeyboardEvent} event */
function followKey(event) {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const ownsKey = key === " " ? "button, select, [type=checkbox]" : "select";
  if (altKey || ctrlKey || metaKey || !(key in KEYS)) return;
  if (target instanceof Element && target.matches(ownsKey)) return;
  event.preventDefault();
  KEYS[key]();
}

board.setLook(new Preferences(config.preferences).values);
playback.changed.listen(render);
bindActions(actions);
document.addEventListener("keydown", followKey);
scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));
speed.addEventListener("change", () => playback.setSpeed(Number(speed.value) || null));
withUndos.addEventListener("change", () => playback.setFrames(withUndos.checked ? everything : line));
byId("with-undos-label", HTMLElement).hidden = everything.length === line.length;

playback.seek(Math.trunc(Number(new URLSearchParams(location.search).get("move"))) || 0);
