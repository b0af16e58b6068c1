/** This seat's gestures, by pointer and keyboard: pointing, suggesting, and answering a suggestion. */

/** @import {SharedTable} from "./main.js" */
import { bindActions, buttonsFor, byId } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { shortcutOf } from "../keys.js";
import { describeMove, readCard } from "../play/narration.js";
import { cardNoun } from "../rules/names.js";
import { pile } from "../rules/position.js";
import { parseMove, runLength } from "../rules/rules.js";

/** @type {Record<string, string>} The action of the button that each key presses, if it is on show. */
const SHORTCUTS = { y: "accept", n: "dismiss", s: "suggest", r: "say", t: "people" };
// Translators: One word, in lower case, that is typed before a card to point at it.
const POINT = pgettext("typed word", "point");

/**
 * Shows the others each card that the player touches, picks up, or names with "point".
 * @param {SharedTable} table
 */
export function sharePointing({ controller, company, board, input, notices }) {
  /** @param {string} card */
  const point = (card) => company.isAlone || company.send({ type: "point", card });
  /** @param {string} card Nothing else shows the player that they have pointed at it. */
  function pointAndMark(card) {
    point(card);
    if (!company.isAlone) company.gestured.emit({ type: "point", card, seat: company.you });
  }
  let isByPointer = false;

  board.element.addEventListener("pointerdown", ({ target }) => {
    const card = target instanceof Element && target.closest(".card")?.getAttribute("data-card");
    const { selection, position } = input;
    isByPointer = Boolean(card);
    input.picksColumns = company.isAlone;
    // With cards in hand, a touch elsewhere puts them down.
    if (!card || !input.canPlay || (selection && !pile(position, selection.source).includes(card))) return;
    const isBuried = position.columns.some((column) => column.slice(0, -runLength(column)).includes(card));
    (isBuried ? pointAndMark : point)(card);
  }, { capture: true });
  addEventListener("keydown", () => (isByPointer = false), { capture: true });
  input.picked.listen(([card]) => isByPointer || point(card));
  controller.changed.listen(({ byOthers }) => byOthers || company.stopPointing());

  /** @param {SubmitEvent} event */
  function pointAtTyped(event) {
    const field = byId("typed", HTMLInputElement);
    const [, word, named] = field.value.trim().toLowerCase().match(/^(\S+)(?: at)?(?: the)?\s(.+)/) ?? [];
    const card = [POINT, "point"].includes(word) && readCard(named);
    if (event.target !== field.form || !card) return;
    event.preventDefault();
    event.stopPropagation();
    field.value = "";
    pointAndMark(card);
    const values = { card: cardNoun(card) };
    notices.show(gettext("You pointed at {card:the}.", values));
  }
  addEventListener("submit", pointAtTyped, { capture: true });
}

/**
 * Suggests a move, if the player cannot make it or has asked only to suggest it. Returns whether it did.
 * @type {(table: SharedTable, move: string) => boolean}
 */
export function suggestInstead({ controller, suggestions, notices }, move) {
  if (controller.allows("move") && !suggestions.isNextSuggested) return false;
  suggestions.make(move);
  notices.dismiss();
  const values = { move: describeMove(controller.game.position, parseMove(move)) };
  // Translators: {move} is such as "7 of hearts to column 3".
  notices.announce(gettext("You suggested: {move}.", values));
  return true;
}

/**
 * Binds the buttons that concern suggestions, and the shared table's own keys.
 * @param {SharedTable} table
 */
export function bindGestures({ suggestions, input, notices }) {
  bindActions({
    accept() {
      const { offered } = suggestions;
      if (offered) input.play(offered.move);
    },
    dismiss() {
      const { offered, isNextSuggested } = suggestions;
      if (isNextSuggested) suggestions.suggestNext(false);
      else if (offered) suggestions.decline(offered.seat);
      else suggestions.make(null);
    },
    suggest() {
      suggestions.suggestNext(true);
      notices.announce(gettext("Your next move will only be suggested."));
    },
  });
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input");
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    const button = [...buttonsFor(SHORTCUTS[shortcutOf(event)])].find(({ offsetParent }) => offsetParent);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}
