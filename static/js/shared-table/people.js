/** The sheet of the people at the table: inviting, the turns, a guest's name, removing someone, and leaving. */

/** @import {Seat} from "./company.js" */
/** @import {SharedTable} from "./main.js" */
import { copy, send } from "../clipboard.js";
import { bindActions, byId, create, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { apiSend } from "../site.js";
import { seatItem } from "./panel.js";

const MOST_SEATS = 4;
const INVITING = gettext("Play FreeCell with me.");

/**
 * Runs the sheet. It opens by itself for a host who is alone, and closes when the first guest sits down.
 * @param {SharedTable} table
 */
export function runPeopleSheet({ controller, company, connection }) {
  const dialog = byId("people-dialog", HTMLDialogElement);
  const invitation = byId("invitation", HTMLDetailsElement);
  const turns = byId("turns", HTMLFieldSetElement);
  const link = byId("table-link", HTMLElement).textContent ?? "";

  /**
   * Asks for a change, and returns whether it was made. If not, the sheet says why.
   * @type {(action: string, body?: object) => Promise<boolean>}
   */
  async function ask(action, body = {}) {
    const response = await apiSend("POST", `tables/${company.table.id}/${action}`, body);
    const refusal = response?.ok ? "" : (await response?.json().catch(() => null))?.message;
    setText("people-error", refusal ?? gettext("Nothing has changed, since the site did not answer."));
    if (response?.ok) return true;
    render();
    if (!dialog.open) dialog.showModal();
    byId("people-error", HTMLElement).scrollIntoView({ block: "nearest" });
    return false;
  }

  /** @param {Seat} seat */
  function removeButton({ seat, name }) {
    function onclick() {
      setText("remove-heading", gettext("Remove {name}?", { name }));
      byId("remove", HTMLElement).onclick = () => ask("remove", { seat });
      byId("remove-dialog", HTMLDialogElement).showModal();
    }
    const [textContent, ariaLabel] = [gettext("Remove"), gettext("Remove {name}", { name })];
    return create("button", { className: "button small", textContent, ariaLabel, onclick });
  }

  function render() {
    const { seats, host, you } = company.table;
    const items = seats.map((seat) => {
      const item = seatItem(seat, you);
      if (seat.seat === host) item.append(create("small", { textContent: gettext("Host") }));
      else if (host === you) item.append(removeButton(seat));
      return item;
    });
    byId("people", HTMLElement).replaceChildren(...(company.isAlone ? [] : items));
    invitation.hidden = seats.length >= MOST_SEATS;
    turns.disabled = host !== you;
    byId("turns-note", HTMLElement).hidden = host === you;
    for (const radio of turns.querySelectorAll("input")) radio.checked = radio.value === company.table.turns;
  }

  function open() {
    invitation.open = company.isAlone;
    setText("people-error", "");
    dialog.showModal();
  }

  bindActions({
    people: open,
    "copy-invitation": async () => setText("invitation-note", await copy(link)),
    "send-invitation": async () => setText("invitation-note", await send(`${INVITING}\n${link}`)),
    "ask-to-leave": () => byId("leave-dialog", HTMLDialogElement).showModal(),
    async leave() {
      connection.stop("closed"); // or it would report the seat as lost
      if (await ask("leave")) location.assign("/");
      else connection.open();
    },
  });
  turns.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) ask("turns", { turns: target.value });
  });
  document.getElementById("name-form")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await ask("name", { name: byId("guest-name", HTMLInputElement).value }))) return;
    if (company.isAlone) setText("invitation-note", gettext("Your name is saved."));
    else dialog.close();
  });
  company.changed.listen((before) => {
    const isNaming = document.activeElement?.closest("#name-form");
    if (before.seats.length === 1 && !company.isAlone && !isNaming) dialog.close();
    render();
  });
  render();
  if (company.isAlone && !controller.hasEnded) open();
}
