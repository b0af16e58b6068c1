/** A duel's own page. The server renders each phase, and this fetches the page again when the phase changes. */

/** @import {Duel} from "../play/protocol.js" */
import { byId, pageConfig } from "../dom.js";
import { Refresher } from "../pages/live-regions.js";
import { steadyNow } from "../time.js";
import { followDuel, resultKey, showRivalsCards } from "./duel-feed.js";

let { duel } = /** @type {{duel: Duel}} */ (pageConfig());
let startsAt = steadyNow() + (duel.starts_in_ms ?? NaN);
let isLeaving = false;
const refresher = new Refresher(0);

const connection = followDuel(duel.id, (update) => {
  if (update.phase !== "racing" && resultKey(update) !== resultKey(duel)) refresher.askNow();
  duel = update;
  startsAt = steadyNow() + (update.starts_in_ms ?? NaN);
  tick();
});
connection.statusChanged.listen((status) => {
  if (status === "signed-out") location.reload();
  if (status !== "connecting") byId("duel-link", HTMLElement).hidden = status !== "offline" || duel.phase === "over";
});
// The browser would leave for an error page of its own. The notice says why nothing happens.
document.addEventListener("submit", (event) => {
  if (!byId("duel-link", HTMLElement).hidden) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** Updates the countdown, and goes to the table once the duel has begun. */
function tick() {
  showRivalsCards(duel);
  const clock = document.getElementById("duel-clock");
  if (clock && startsAt) clock.textContent = String(Math.ceil(Math.max(startsAt - steadyNow(), 0) / 1000));
  // Going a second time would abandon the page that is on its way, and begin again.
  if (duel.phase === "racing" && !isLeaving) {
    isLeaving = true;
    location.replace(`/games/${duel.game}/`);
  }
}

tick();
setInterval(tick, 100);
