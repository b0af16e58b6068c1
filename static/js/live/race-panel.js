/** A race's panel beside the table: everyone's progress, the player's own place, and the rematch. */

/** @import {Race, Seat} from "../play/protocol.js" */
import { byId, create, setText, setTexts } from "../dom.js";
import { counted, formatExactly } from "../format.js";
import { steadyNow } from "../time.js";
import { followRace } from "./race-feed.js";

const NEARLY_UP_MS = 5 * 60_000;
/** When a race with no clock in view ends. */
let endsAt = NaN;

followRace(String(byId("rivals", HTMLElement).dataset.race), (race) => {
  const own = race.seats.find(({ seat }) => seat === race.you);
  const rows = race.seats.map((seat) => row(seat, seat === own, race));
  rows[race.seats.indexOf(bestOf(race.seats.filter((seat) => seat !== own)))]?.classList.add("best-rival");
  byId("rival-list", HTMLElement).replaceChildren(...rows);
  if (own?.status === "won") showPlace(own, race.seats);
  endsAt = race.by === "moves" && race.phase === "racing" ? steadyNow() + (race.ends_in_ms ?? NaN) : NaN;
  if (race.phase === "over") {
    setText("race-time", "The race is over.");
    allowChallenge();
  }
  showRematch(race, own);
});

const watchingTheLimit = setInterval(() => {
  if (!(endsAt - steadyNow() < NEARLY_UP_MS)) return;
  setText("race-time", "Under five minutes are left.");
  byId("race-time", HTMLElement).classList.add("nearly-up");
  clearInterval(watchingTheLimit);
}, 1000);

/**
 * Returns whoever is furthest on: by place, and then by cards home.
 * @type {(seats: Seat[]) => Seat}
 */
function bestOf(seats) {
  return seats.sort((a, b) => (a.place ?? 9) - (b.place ?? 9) || b.cards_home - a.cards_home)[0];
}

/** @param {number} place At most 8. */
const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/**
 * Creates one player's line: place, name, progress bar and status.
 * @type {(seat: Seat, isOwn: boolean, race: Race) => HTMLElement}
 */
function row(seat, isOwn, { by }) {
  const name = isOwn ? "You" : seat.name;
  const number = seat.final_place ?? seat.place;
  const place = number && `${ordinal(number)}${seat.place_may_change ? " so far" : ""}`;
  const status = create("small", {}, describe(seat, isOwn, by));
  if (seat.status === "playing" && (seat.present || isOwn)) {
    status.append(create("span", { className: by === "moves" ? "" : "if-room" }, ` · ${counted(seat.moves, "move")}`));
  }
  const heading = create("strong", {}, place ? `${place} · ${name}` : name);
  const bar = create("progress", { max: 52, value: seat.cards_home, ariaLabel: `Cards home, ${seat.name}` });
  const line = create("li", { className: isOwn ? "own" : "" }, heading, bar, status);
  if (seat.head_start) line.append(create("small", {}, `${seat.head_start} min head start`));
  return line;
}

/**
 * Returns a finisher's time, or their moves in a race by moves; or else
 * how far they have got or why they stopped.
 * @type {(seat: Seat, isOwn: boolean, by: Race["by"]) => string}
 */
function describe({ game, status, elapsed_ms, moves, present, cards_home, place }, isOwn, by) {
  if (status === "won" && by === "moves") return place ? counted(moves, "move") : "Finished";
  if (status === "won" && elapsed_ms !== null && !place) return "Voided";
  if (status === "won") return elapsed_ms ? formatExactly(elapsed_ms) : "Finished";
  if (status === "resigned") return "Gave up";
  if (status === "expired") return "Out of time";
  if (!game) return "Left";
  return present || isOwn ? `${cards_home} home` : "Away";
}

/** @type {(own: Seat, seats: Seat[]) => void} */
function showPlace(own, seats) {
  const heading = headingFor(own, seats.filter(({ place }) => place === own.place).length > 1);
  byId("result-heading", HTMLElement).dataset.won = heading;
  setText("result-heading", heading);
}

/** @type {(own: Seat, isShared: boolean) => string} */
function headingFor({ place, place_may_change }, isShared) {
  if (!place) return "You finished";
  if (place_may_change) return `${ordinal(place)} so far`;
  if (isShared) return place === 1 ? "You share the win" : `You came joint ${ordinal(place)}`;
  return place === 1 ? "You won the race" : `You came ${ordinal(place)}`;
}

/** Shows the "Send this deal" button, which waits for the race to end. */
function allowChallenge() {
  const button = byId("copy-challenge", HTMLElement);
  if (button.hidden) setText("challenge-note", "");
  button.hidden = false;
}

/** @type {(race: Race, own: Seat | undefined) => void} */
function showRematch({ rematch_offered: isOffered, rematch_started: hasStarted, rematch_wanted_by: names }, own) {
  const others = names.filter((name) => name !== own?.name);
  let text = "";
  if (hasStarted) text = `The rematch ${others.length < names.length ? "has started" : "started without you"}.`;
  else if (others.length) text = `Rematch wanted by ${others.join(", ")}.`;
  setTexts(".race-message", text);
  byId("rematch", HTMLElement).hidden = !isOffered;
  setText("rematch", hasStarted ? "Go to the rematch" : "Rematch");
}
