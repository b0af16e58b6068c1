/** A recorded game on a small board. It follows the player's own clock, so a pause stops both. */

/** @import {Log} from "../replay/timeline.js" */
import { Board } from "../board/board.js";
import { byId, pageConfig, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { timelines } from "../replay/timeline.js";
import { cardsHome, isWon } from "../rules/position.js";
import { table } from "./main.js";

const { controller, preferences } = table;
const { ghost: log } = /** @type {{ghost: Log}} */ (pageConfig());
const frames = timelines(log).everything;
const last = frames[frames.length - 1];
const board = new Board(byId("ghost-board", HTMLElement), frames[0].position);
let index = 0;

/** Plays the recording up to the player's own time. */
function follow() {
  const due = frames.findLastIndex(({ elapsedMs }) => elapsedMs <= controller.elapsedMs);
  if (due > index) board.show(...frames.slice(index + 1, due + 1).slice(-52).map((frame) => frame.position));
  index = Math.max(due, index);
  const { position } = frames[index];
  const home = cardsHome(position);
  setText("ghost-progress", isWon(position) ? `won in ${formatDuration(last.elapsedMs)}` : `${home} home`);
  board.element.classList.toggle("face-down", controller.game.status === "paused");
  if (controller.state.status === "won") setText("result-ghost", verdict());
}

/** Says who was faster. */
function verdict() {
  if (!isWon(last.position)) return "You won a deal that the recording did not.";
  const lead = last.elapsedMs - controller.state.elapsed_ms;
  if (!lead) return "You tied with the recording.";
  const margin = `${(Math.abs(lead) / 1000).toFixed(Math.abs(lead) < 100 ? 3 : 1)} seconds`;
  return lead > 0 ? `You beat the recording by ${margin}.` : `The recording was ${margin} faster.`;
}

board.setAppearance(preferences.values);
setInterval(follow, 100);
follow();
