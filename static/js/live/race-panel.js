/** A race's panel beside the table: everyone's progress, the player's own place, and the rematch. */

/** @import {Race, Seat} from "../play/protocol.js" */
import { byId, create, setText, setTexts } from "../dom.js";
import { formatExactly } from "../format.js";
import { gettext, listed, ngettext, pgettext } from "../i18n.js";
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
    setText("race-time", gettext("The race is over."));
    allowChallenge();
  }
  showRematch(race, own);
});

const watchingTheLimit = setInterval(() => {
  if (!(endsAt - steadyNow() < NEARLY_UP_MS)) return;
  setText("race-time", gettext("Under five minutes are left."));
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
function ordinal(place) {
  if (place === 1) return pgettext("rank", "1st");
  if (place === 2) return pgettext("rank", "2nd");
  return place === 3 ? pgettext("rank", "3rd") : pgettext("rank", "{number}th", { number: place });
}

/** @param {number} number */
function placeSoFar(number) {
  const place = ordinal(number);
  // Translators: A racer's place, such as "2nd", while another can still beat it.
  return gettext("{place} so far", { place });
}

/** @param {number} count */
const movesMade = (count) => ngettext("{count} move", "{count} moves", count);

/**
 * Creates one player's line: place, name, progress bar and status.
 * @type {(seat: Seat, isOwn: boolean, race: Race) => HTMLElement}
 */
function row(seat, isOwn, { by }) {
  // Translators: In place of the reader's own name, in a list of racers.
  const name = isOwn ? gettext("You") : seat.name;
  const number = seat.final_place ?? seat.place;
  const place = number && (seat.place_may_change ? placeSoFar(number) : ordinal(number));
  const status = create("small", {}, describe(seat, isOwn, by));
  if (seat.status === "playing" && (seat.present || isOwn)) {
    status.append(create("span", { className: by === "moves" ? "" : "if-room" }, ` · ${movesMade(seat.moves)}`));
  }
  const heading = create("strong", {}, place ? `${place} · ${name}` : name);
  const ariaLabel = gettext("Cards home, {name}", { name: seat.name });
  const bar = create("progress", { max: 52, value: seat.cards_home, ariaLabel });
  const line = create("li", { className: isOwn ? "own" : "" }, heading, bar, status);
  const minutes = seat.head_start;
  if (minutes) line.append(create("small", {}, gettext("{minutes} min head start", { minutes })));
  return line;
}

/**
 * Returns a finisher's time, or their moves in a race by moves; or else
 * how far they have got or why they stopped.
 * @type {(seat: Seat, isOwn: boolean, by: Race["by"]) => string}
 */
function describe({ game, status, elapsed_ms, moves, present, cards_home, place }, isOwn, by) {
  if (status === "won" && by === "moves") return place ? movesMade(moves) : gettext("Finished");
  if (status === "won" && elapsed_ms !== null && !place) return gettext("Voided");
  if (status === "won") return elapsed_ms ? formatExactly(elapsed_ms) : gettext("Finished");
  if (status === "resigned") return gettext("Gave up");
  if (status === "expired") return gettext("Out of time");
  if (!game) return pgettext("has left the room", "Left");
  // Translators: Cards on the foundations, or that a racer's page is closed.
  return present || isOwn ? ngettext("{count} home", "{count} home", cards_home) : gettext("Away");
}

/** @type {(own: Seat, seats: Seat[]) => void} */
function showPlace(own, seats) {
  const heading = headingFor(own, seats.filter(({ place }) => place === own.place).length > 1);
  byId("result-heading", HTMLElement).dataset.won = heading;
  setText("result-heading", heading);
}

/** @type {(own: Seat, isShared: boolean) => string} */
function headingFor({ place, place_may_change }, isShared) {
  if (!place) return gettext("You finished");
  if (place_may_change) return placeSoFar(place);
  const values = { place: ordinal(place) };
  if (isShared) return place === 1 ? gettext("You share the win") : gettext("You came joint {place}", values);
  return place === 1 ? gettext("You won the race") : gettext("You came {place}", values);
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
  if (hasStarted && others.length < names.length) text = gettext("The rematch has started.");
  else if (hasStarted) text = gettext("The rematch started without you.");
  else if (others.length) text = gettext("Rematch wanted by {names}.", { names: listed(others) });
  setTexts(".race-message", text);
  byId("rematch", HTMLElement).hidden = !isOffered;
  setText("rematch", hasStarted ? gettext("Go to the rematch") : gettext("Rematch"));
}
