/** A recorded game on a small board. It follows the player's own clock, so a pause stops both. */

/** @import {Log} from "../replay/timeline.js" */
import { Board } from "../board/board.js";
import { byId, pageConfig, setText } from "../dom.js";
import { formatDecimal, formatDuration } from "../format.js";
import { gettext, ngettext } from "../i18n.js";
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
  setText("ghost-progress", progress(position));
  board.element.classList.toggle("face-down", controller.game.status === "paused");
  if (controller.state.status === "won") setText("result-ghost", verdict());
}

/** @param {(typeof last)["position"]} position */
function progress(position) {
  // Translators: Beside the name of a recording's player. {time} is such as 4:07.
  if (isWon(position)) return gettext("won in {time}", { time: formatDuration(last.elapsedMs) });
  // Translators: How many cards are on the foundations. Keep it short.
  return ngettext("{count} home", "{count} home", cardsHome(position));
}

/** Says who was faster. */
function verdict() {
  if (!isWon(last.position)) return gettext("You won a deal that the recording did not.");
  const lead = last.elapsedMs - controller.state.elapsed_ms;
  if (!lead) return gettext("You tied with the recording.");
  const seconds = formatDecimal(Math.abs(lead) / 1000, Math.abs(lead) < 100 ? 3 : 1);
  // Translators: {seconds} always has a fraction, such as 2.5.
  if (lead > 0) return gettext("You beat the recording by {seconds} seconds.", { seconds });
  // Translators: {seconds} always has a fraction, such as 2.5.
  return gettext("The recording was {seconds} seconds faster.", { seconds });
}

board.setAppearance(preferences.values);
setInterval(follow, 100);
follow();
