/** A race's socket, and its clock. */

/** @import {Race} from "../play/protocol.js" */
import { formatDuration } from "../format.js";
import { Connection } from "../play/connection.js";
import { steadyNow } from "../time.js";

/**
 * Opens a race's socket, runs its clock, and calls `onUpdate` with each state of the race.
 * @type {(raceId: string, onUpdate: (race: Race) => void) => void}
 */
export function followRace(raceId, onUpdate) {
  const connection = new Connection(`races/${raceId}`, { whileHidden: () => true });
  const clock = document.getElementById("race-clock");
  let due = NaN;

  function tick() {
    if (clock && due) clock.textContent = formatDuration(Math.max(due - steadyNow(), 0) + 999);
  }

  connection.received.listen((race) => {
    if (race.type !== "race") return;
    due = steadyNow() + ((race.phase === "countdown" ? race.starts_in_ms : race.ends_in_ms) ?? NaN);
    tick();
    onUpdate(race);
  });
  connection.statusChanged.listen((status) => status === "signed-out" && location.reload());
  // A page that the browser keeps for its Back button would otherwise keep its player present.
  addEventListener("pagehide", () => connection.stop("closed"));
  addEventListener("pageshow", ({ persisted }) => persisted && connection.open());
  connection.open();
  setInterval(tick, 200);
}
