/** The buttons of someone who plays the deals in order. Each names its deal, and deals no other. */

/** @import {Table} from "./table.js" */
import { selectAll, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { isOver } from "../play/game.js";
import { LAST_DEAL } from "../rules/deals.js";
import { changePlace, dealAfter, readPlace, sendPlace, takePlace } from "../storage/place.js";

// A game that is won waits this long for the server, before the table offers the next without it.
const WAIT_MS = 1500;

/** @satisfies {Record<string, (number: number) => string>} */
const LABELS = {
  begin: (number) => gettext("Play in order, from deal {number:,}", { number }),
  next: (number) => gettext("Next: deal {number:,}", { number }),
  skip: (number) => gettext("Skip to deal {number:,}", { number }),
  again: (number) => gettext("Try deal {number:,} again", { number }),
  resume: (number) => gettext("Continue deal {number:,}", { number }),
};

/**
 * Words a button, and shows it. One that leads is the main button of its sheet.
 * @type {(selector: string, label: keyof typeof LABELS, deal: number, leads?: boolean | null) => void}
 */
export function offer(selector, label, deal, leads) {
  for (const button of selectAll(selector)) {
    Object.assign(button, { hidden: deal > LAST_DEAL, value: deal, textContent: LABELS[label](deal) });
    if (!leads || button.hidden) continue;
    for (const other of selectAll(".primary", button.closest(".sheet") ?? button)) other.classList.remove("primary");
    button.classList.add("primary");
    button.autofocus = true;
  }
}

/** @param {number} [playing] The deal on the table, which can be skipped. */
export function offerNewGame(playing) {
  const { next, leads } = readPlace();
  if (leads && playing === next) offer(".in-order button", "skip", dealAfter(next));
  else offer(".in-order button", leads ? "next" : "begin", next, leads);
}

/**
 * Moves the place on when the game is won. Returns the function that words the result's buttons.
 * @param {Table} table
 */
export function followPlace({ controller, connection, storage }) {
  const { state } = controller;
  const deal = (state.variant === "8x4" && !storage.game.about.is_import && state.deal) || 0;
  let isCounted = isOver(state) || !deal;
  const isWon = () => controller.game.status === "won";

  function countWin() {
    const { next, leads, won, isUnsent } = readPlace();
    const after = dealAfter(deal);
    const isAhead = leads !== false && !controller.isSaved && after <= LAST_DEAL;
    if (deal !== next) changePlace({ won: [...won, [deal, deal]] });
    else changePlace({ next: after, passed_from: deal + 1, leads: leads ?? true, isUnsent: isUnsent || isAhead });
    isCounted = true;
  }

  function show() {
    if (isWon() && !isCounted) countWin();
    const { next, leads, passed_from, unwinnable } = readPlace();
    offerNewGame();
    // A lost daily can still be won for the streak and the medal, which comes first.
    if (!leads || (state.daily && !isWon())) return;
    const isLost = deal === next && !isWon();
    offer("#next-deal", isLost ? "again" : "next", next, true);
    offer("#skip-deal", "skip", isLost ? dealAfter(next) : Infinity);
    offer("#next-unsent", "next", controller.hasEnded ? Infinity : next);
    if (deal !== passed_from - 1 || next === passed_from) return;
    const lost = unwinnable.find((number) => deal < number && number < next);
    const why = lost && gettext("Deal {number:,} cannot be won, so it is passed over.", { number: lost });
    setText("result-passed", why || gettext("Deals that you have won are passed over."));
  }

  function awaitServer() {
    if (isWon() && !state.contest) setTimeout(() => isWon() && !controller.hasEnded && show(), WAIT_MS);
  }

  takePlace();
  offerNewGame(deal);
  awaitServer();
  controller.changed.listen(awaitServer);
  connection.statusChanged.listen((status) => status === "online" && sendPlace());
  return show;
}
