/** A line to type moves and questions into, for those who play by ear. */

/** @import {Move} from "../rules/moves.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Notices} from "./notices.js" */
import { byId } from "../dom.js";
import { answerQuestion } from "../play/narration.js";
import { MOVE_PATTERN, parseMove } from "../rules/moves.js";
import { sourcesOf } from "../rules/position.js";
import { attempt } from "../rules/refusal.js";
import { movingCards } from "../rules/rules.js";

const COMMANDS = ["undo", "redo", "hint", "finish"];
const USAGE = "Type a move such as 3a, a column's number, or ask: where is the 7 of hearts?";

/**
 * @param {{hand: Hand, notices: Notices}} table
 * @param {Record<string, () => unknown>} actions
 */
export function acceptTypedInput({ hand, notices }, actions) {
  const field = byId("typed", HTMLInputElement);
  /** @param {Move} move */
  const checked = (move) => attempt(() => movingCards(hand.position, move) && move);
  field.addEventListener("keydown", ({ key }) => key === "Escape" && field.blur());
  byId("typed-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = field.value.trim().toLowerCase();
    // Column 10 is labelled so, and "10" alone must ask about it, not move a card there from column 1.
    const text = sourcesOf(hand.position).includes("0") ? typed.replace(/^10|(?<=^.)10/, "0") : typed;
    field.value = "";
    if (!hand.canPlay) notices.show("The game is not in play.");
    else if (MOVE_PATTERN.test(text)) hand.play(checked(parseMove(text)));
    else if (COMMANDS.includes(text)) actions[text]();
    else notices.show(answerQuestion(hand.position, text) ?? USAGE);
  });
}
