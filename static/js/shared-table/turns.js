/** Whose turn it is, and what a seat may do out of it. It mirrors `modes/tables/seating.py`. */

/** @import {Command} from "../play/protocol.js" */
/** @import {Company} from "./company.js" */
/** @import {SharedController} from "./controller.js" */
import { gettext } from "../i18n.js";

/**
 * Returns the seat that is to move, or null if any may. A move that is on its way has passed the turn already.
 * @type {(controller: SharedController, company: Company) => number | null}
 */
export function turnAt({ state, game, unsentMoves }, { table: { turns, seats, you } }) {
  const hasPassed = turns === "alternate" && state.turn === you && unsentMoves && game.moves > state.moves;
  return hasPassed ? (seats.find(({ seat }) => seat > you) ?? seats[0]).seat : (state.turn ?? null);
}

/**
 * Has the controller refuse the commands that are another seat's to give.
 * @type {(controller: SharedController, company: Company) => void}
 */
export function keepTurns(controller, company) {
  controller.allows = (type) => {
    const turn = turnAt(controller, company);
    if (turn === null || turn === company.you || type === "hint") return true;
    return company.table.turns !== "coach" && type !== "move" && type !== "redo";
  };
  /** @param {Command} command */
  controller.veto = ({ type }) => {
    if (controller.allows(type)) return "";
    const { name } = company.seat(turnAt(controller, company) ?? 0);
    if (company.table.turns === "coach") return gettext("Only {name} plays at this table.", { name });
    return gettext("It is {name}'s turn.", { name });
  };
  // The two sockets may tell of a change of turns in either order, so the views look again.
  company.changed.listen(() => controller.confirmed.emit(controller.state));
}
