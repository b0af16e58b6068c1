/** Everyone's progress, beside the table of a race. */

/** @import {Seat} from "../play/protocol.js" */
import { byId, create } from "../dom.js";
import { counted, formatDuration } from "../format.js";
import { followRace } from "./race-feed.js";

followRace(String(byId("rivals", HTMLElement).dataset.race), ({ seats, you }) => {
  const rows = seats.map((seat) => row(seat, seat.seat === you));
  byId("rival-list", HTMLElement).replaceChildren(...rows);
});

/** @type {(seat: Seat, isOwn: boolean) => HTMLElement} */
function row(seat, isOwn) {
  const item = create("li", { className: isOwn ? "own" : "" });
  item.append(
    create("strong", { textContent: isOwn ? "You" : seat.name }),
    create("progress", { max: 52, value: seat.cards_home, ariaLabel: `Cards home, ${seat.name}` }),
    create("small", { textContent: describe(seat, isOwn) }),
  );
  return item;
}

/** @type {(seat: Seat, isOwn: boolean) => string} */
function describe({ game, status, elapsed_ms, present, cards_home, moves }, isOwn) {
  if (status === "won") return `Finished${elapsed_ms ? ` in ${formatDuration(elapsed_ms)}` : ""}`;
  if (status === "resigned") return "Gave up";
  if (status === "expired") return "Out of time";
  if (!game) return "Left";
  return present || isOwn ? `${cards_home} home · ${counted(moves, "move")}` : "Disconnected";
}
