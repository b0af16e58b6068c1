/** The result, which belongs to everyone who was seated, and the way to the next deal. */

/** @import {SharedTable} from "./main.js" */
import { byId, selectAll, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { tryFetch } from "../site.js";
import { openResultAtEnd } from "../table/result.js";

/**
 * Presents the result when the game ends. When another seat deals the next, it offers that and waits.
 * @param {SharedTable} table
 */
export function presentSharedResult(table) {
  const { controller, company } = table;
  const finishers = () => [...selectAll("#result-people [data-seat]")].map(({ dataset }) => Number(dataset.seat));

  function showHeading() {
    const seats = finishers().length ? finishers() : company.table.seats.map(({ seat }) => seat);
    const isWon = controller.state.status === "won";
    const ours = seats.length > 1 ? gettext("You won together") : gettext("You won");
    const won = seats.includes(company.you) ? ours : gettext("This deal was won");
    setText("result-heading", isWon ? won : gettext("Not this time"));
    for (const part of selectAll("[data-outcome]")) part.hidden = part.dataset.outcome !== (isWon ? "won" : "lost");
  }

  /** Fetches the page again for its list of who finished, which only the server can make. */
  async function fill() {
    showHeading();
    if (finishers().length) return;
    const response = await tryFetch(`/games/${controller.state.id}/`);
    const html = response?.ok ? await response.text().catch(() => "") : "";
    const people = new DOMParser().parseFromString(html, "text/html").getElementById("result-people");
    if (people) byId("result-people", HTMLElement).replaceChildren(...people.children);
    showHeading();
  }

  function offerNextDeal() {
    const isDealt = company.table.game !== controller.state.id;
    const [deal, join] = [byId("deal-next", HTMLElement), byId("join-next", HTMLElement)];
    const hadFocus = document.activeElement === deal;
    [deal.hidden, join.hidden] = [isDealt, !isDealt];
    setText("result-dealt", isDealt ? gettext("The next deal is ready.") : "");
    if (hadFocus && isDealt) join.focus();
  }

  company.changed.listen(offerNextDeal);
  offerNextDeal();
  openResultAtEnd(table, fill);
}
