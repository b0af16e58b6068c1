/** The page for watching one game. */

/** @import {State} from "../play/protocol.js" */
/** @import {PreferenceValues} from "../preferences.js" */
import { byId, pageConfig, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { isOver } from "../play/game.js";
import { Preferences } from "../preferences.js";
import { spectate } from "./spectate.js";

/** @type {Record<string, string>} */
const NEWS = { paused: "Paused.", won: "Won!", resigned: "Given up.", expired: "Time ran out." };

const config = /** @type {{state: State, preferences: PreferenceValues | null}} */ (pageConfig());
const look = new Preferences(config.preferences).values;
const connection = spectate(byId("board", HTMLElement), config.state.id, look);
let { state } = config;
let heardAt = performance.now();

function render() {
  const since = state.clock_running ? performance.now() - heardAt : 0;
  setText("clock", formatDuration(state.elapsed_ms + since));
  setText("moves", state.moves);
  setText("notice", connection.status === "offline" ? "Reconnecting…" : (NEWS[state.status] ?? ""));
  byId("replay", HTMLElement).hidden = !isOver(state);
}

connection.received.listen((message) => {
  if (message.type === "state") [state, heardAt] = [message, performance.now()];
  render();
});
setInterval(render, 250);
render();
