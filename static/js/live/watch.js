/** The page for watching one game. */

/** @import {State} from "../play/protocol.js" */
/** @import {PreferenceValues} from "../preferences.js" */
import { byId, pageConfig, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { gettext } from "../i18n.js";
import { isOver } from "../play/game.js";
import { Preferences } from "../preferences.js";
import { spectate } from "./spectate.js";

/** @type {Record<string, string>} */
const STATUS_TEXT = {
  paused: gettext("Paused."),
  won: String(byId("notice", HTMLElement).dataset.won),
  resigned: gettext("Given up."),
  expired: gettext("Time ran out."),
};

const config = /** @type {{state: State, preferences: PreferenceValues | null}} */ (pageConfig());
const preferences = new Preferences(config.preferences).values;
const connection = spectate(byId("board", HTMLElement), config.state.id, preferences);
let { state } = config;
let heardAt = performance.now();
let refusal = "";

const elapsedMs = () =>
  state.elapsed_ms + (state.clock_running && !refusal ? performance.now() - heardAt : 0);

function render() {
  setText("clock", formatDuration(elapsedMs()));
  setText("moves", state.moves);
  const text = refusal || (STATUS_TEXT[state.status] ?? "");
  setText("notice", connection.status === "offline" ? gettext("Reconnecting…") : text);
  byId("replay", HTMLElement).hidden = !isOver(state);
}

connection.received.listen((message) => {
  if (message.type === "state") [state, heardAt] = [message, performance.now()];
  if (message.type === "refused") {
    state = { ...state, elapsed_ms: elapsedMs() };
    refusal = message.message;
  }
  render();
});
setInterval(render, 250);
render();
