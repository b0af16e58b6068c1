/** What a newcomer is offered in the line under the cards: lessons, and then large print. Each comes once. */

/** @import {Table} from "./table.js" */
import { bindActions, byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { readPlace } from "../storage/place.js";
import { warnIfUnsaved } from "./menu.js";

const MOVES_TO_DECIDE = 5;

/** Removes the offer of lessons, and remembers not to make it again. */
export function closeOffer() {
  document.getElementById("lessons-offer")?.remove();
  noteOffered("lessons");
}

/**
 * Makes the offers that this browser has not had yet. The stylesheet shows one at a time.
 * @param {Table} table
 */
export function makeOffers(table) {
  offerLessons(table);
  offerLargePrint(table);
}

/**
 * Shows a guest the offer of lessons, until their first move, unless they are past deal 1.
 * @param {Table} table
 */
function offerLessons({ controller }) {
  const offer = document.getElementById("lessons-offer");
  if (!offer || controller.game.seq || readPlace().next > 1 || wasOffered("lessons")) return;
  offer.hidden = false;
  noteOffered("lessons");
  offer.querySelector("[data-decline]")?.addEventListener("click", closeOffer);
  controller.changed.listen(({ command }) => command?.type === "move" && closeOffer());
}

/**
 * Shows the offer of large print, until it is answered or a few moves have been made in sight of it.
 * @param {Table} table
 */
function offerLargePrint({ controller, board, notices, preferences }) {
  const offer = byId("large-print-offer", HTMLElement);
  function close() {
    offer.remove();
    noteOffered("large-print");
  }
  if (wasOffered("large-print") || board.layout.face === "large") return offer.remove();

  let movesLeft = MOVES_TO_DECIDE;
  offer.hidden = false;
  // It waits behind any other message.
  controller.changed.listen(({ command, byOthers }) => {
    if (command?.type === "move" && !byOthers && offer.offsetParent && --movesLeft === 0) close();
  });
  preferences.changed.listen(({ large_print }) => large_print && close());
  offer.querySelector("[data-decline]")?.addEventListener("click", close);
  bindActions({
    async "large-print"() {
      notices.show(gettext("Large print is on. It is in the menu, under Settings."));
      warnIfUnsaved(notices, await preferences.update({ large_print: true }));
    },
  });
}

/** @param {string} name */
function noteOffered(name) {
  try {
    localStorage.setItem(`freecell.${name}-offered`, "yes");
  } catch {
    // Storage is blocked or full.
  }
}

/** @param {string} name */
function wasOffered(name) {
  try {
    return localStorage.getItem(`freecell.${name}-offered`) !== null;
  } catch {
    return true; // With storage blocked, it would come on every page.
  }
}
