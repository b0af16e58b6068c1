/** A line to type moves and questions into, for those who play by ear. */

/** @import {Hand} from "./hand.js" */
/** @import {Notices} from "./notices.js" */
import { byId } from "../dom.js";
import { locateCard, readCard } from "../play/narration.js";
import { MOVE_PATTERN, parseMove } from "../rules/moves.js";

/** @param {{hand: Hand, notices: Notices}} table */
export function acceptTypedInput({ hand, notices }) {
  const field = byId("typed", HTMLInputElement);
  field.addEventListener("keydown", ({ key }) => key === "Escape" && field.blur());
  byId("typed-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim().toLowerCase();
    const card = readCard(text.replace(/^where( is)?( the)?|\?$/g, "").trim());
    field.value = "";
    if (!hand.canPlay) notices.show("The game is not in play.");
    else if (MOVE_PATTERN.test(text)) hand.play(parseMove(text));
    else if (card) notices.show(locateCard(hand.position, card));
    else notices.show("Type a move, such as 3a, or ask: where is the 7 of hearts?");
  });
}
