/** A race's own page. The server renders each phase, and this fetches the page again when the race changes. */

/** @import {Race, Seat} from "../play/protocol.js" */
import { pageConfig, selectAll } from "../dom.js";
import { Refresher } from "../pages/live-regions.js";
import { pauseAskedOf } from "../pages/pacing.js";
import { pagePreferences } from "../preferences.js";
import { followRace } from "./race-feed.js";
import { spectate } from "./spectate.js";

const config = /** @type {{race: Race}} */ (pageConfig());
const PHASES = ["waiting", "countdown", "racing", "over"];
const refresher = new Refresher(config.race.phase === "racing" ? 1000 : 200);
const preferences = pagePreferences().values;

for (const element of selectAll("[data-game]")) {
  spectate(element, String(element.dataset.game), preferences).received.listen((message) => {
    const note = element.parentElement?.querySelector("[role=status]");
    if (note && message.type === "refused") note.textContent = message.message;
  });
}

/** @param {Seat[]} seats */
const gamesIn = (seats) => seats.filter(({ game }) => game).length;

// Going a second time would abandon the page that is on its way, and begin again.
let isLeaving = false;

followRace(config.race.id, ({ phase, seats, you }) => {
  if (isLeaving) return;
  // A deleted account takes its board and its line of the chart with it.
  const hasLostGame = gamesIn(seats) < gamesIn(config.race.seats);
  isLeaving = hasLostGame || PHASES.indexOf(phase) > PHASES.indexOf(config.race.phase);
  const own = seats.find(({ seat }) => seat === you);
  if (!isLeaving) refresher.ask();
  // The clock is running, so a racer goes straight to the cards.
  else if (phase === "racing" && own?.status === "playing") location.replace(`/games/${own.game}/`);
  // A crowd of onlookers is spread out.
  else setTimeout(() => location.reload(), Math.random() * pauseAskedOf(document));
});
