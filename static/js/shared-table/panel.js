/** The panel beside the cards: the seats, one line that says what happens next, and the reactions. */

/** @import {Seat} from "./company.js" */
/** @import {SharedTable} from "./main.js" */
import { bindActions, buttonsFor, byId, create, selectAll, setText } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { isOver } from "../play/game.js";
import { turnAt } from "./turns.js";

// Most drops are over sooner than this.
const GRACE_MS = 1000;
const BUBBLE_MS = 7000;

/**
 * Keeps the panel up to date.
 * @param {SharedTable} table
 */
export function runPanel(table) {
  const { controller, company, suggestions, connection, narrator } = table;
  const list = byId("seats", HTMLElement);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let grace;
  let isWaiting = false;

  function render() {
    const turn = company.isAlone || isOver(controller.game) ? null : turnAt(controller, company);
    const { stage, headline, detail = "", colour } = isWaiting ? NO_SIGNAL : stageOf(table, turn);
    Object.assign(document.body.dataset, { stage, link: connection.status });
    document.body.classList.toggle("own-turn", turn === company.you && !isWaiting);
    byId("cue", HTMLElement).dataset.colour = String(colour ?? "");
    setText("cue-headline", headline);
    setText("cue-detail", detail);
    const focused = document.activeElement;
    for (const part of selectAll("#cue [data-when]")) part.hidden = part.dataset.when !== stage;
    if (focused?.matches("#cue [hidden]")) byId("cue", HTMLElement).focus();
    for (const item of selectAll("li", list)) item.ariaCurrent = String(item.dataset.seat === String(turn));
  }

  function renderSeats() {
    const items = company.table.seats.map((seat) => {
      const item = seatItem(seat, company.you);
      item.append(...selectAll(`[data-seat="${seat.seat}"] .bubble`, list));
      return item;
    });
    list.replaceChildren(...items);
    render();
  }

  /** @param {boolean} value */
  function setWaiting(value) {
    const text = value ? gettext("There is no signal. The table waits.") : gettext("The signal is back.");
    if (value !== isWaiting) narrator.say(text);
    isWaiting = value;
    render();
  }

  function followSignal() {
    if (controller.isWaiting && !connection.hasStopped) {
      grace ??= setTimeout(setWaiting, GRACE_MS, true);
      return render();
    }
    clearTimeout(grace);
    grace = undefined;
    setWaiting(false);
  }

  suggestions.changed.listen(render);
  company.changed.listen(renderSeats);
  controller.waited.listen(followSignal);
  renderSeats();
  followSignal();
}

/** @typedef {{stage: string, headline: string, detail?: string, colour?: number}} Stage */

/** @type {Stage} */
const NO_SIGNAL = { stage: "waiting", headline: gettext("No signal"), detail: gettext("The table waits.") };

/**
 * Returns what the player most needs to know. The template has each stage's buttons.
 * @type {(table: SharedTable, turn: number | null) => Stage}
 */
function stageOf({ controller, company, suggestions }, turn) {
  const { offered, own, isNextSuggested } = suggestions;
  const isDealt = company.table.game !== controller.state.id;
  if (isDealt) return { stage: "dealt", headline: gettext("The next deal is ready.") };
  if (isOver(controller.game)) return { stage: "over", headline: gettext("This deal is over.") };
  if (isNextSuggested) return { stage: "suggesting", headline: gettext("Show your move.") };
  if (company.isAlone) return { stage: "alone", headline: gettext("Nobody else yet.") };
  if (controller.state.turn === undefined) return { stage: "opening", headline: gettext("Connecting…") };
  if (offered) {
    const { name, colour } = company.seat(offered.seat);
    return { stage: "offered", headline: gettext("{name} suggests this.", { name }), colour };
  }
  if (turn === company.you) return { stage: "own-turn", headline: gettext("Your turn") };
  const mover = turn ? company.seat(turn) : null;
  const headline = mover ? gettext("{name}'s turn", { name: mover.name }) : gettext("Anyone can move.");
  if (own) return { stage: "suggested", headline, detail: gettext("You suggested this.") };
  if (!mover) return { stage: "free", headline };
  if (!mover.present && company.table.host === company.you) {
    // Translators: "They" is the one player whose turn it is. Keep it short.
    return { stage: "hosting-the-absent", headline, detail: gettext("They are away.") };
  }
  // Translators: "They" is the one player whose turn it is. Keep it short.
  if (!mover.present) return { stage: "others-turn", headline, detail: gettext("They are away. The table waits.") };
  return { stage: "others-turn", headline, detail: gettext("Move a card to suggest it.") };
}

/**
 * Creates a seat's line: its disc, its name, and whether it is here.
 * @type {(seat: Seat, you: number) => HTMLElement}
 */
export function seatItem(seat, you) {
  const isOwn = seat.seat === you;
  const disc = create("i", { className: "disc", ariaHidden: "true", textContent: seat.initial });
  const presence = seat.present ? pgettext("a player's status", "Here") : pgettext("a player's status", "Away");
  const status = create("small", { textContent: isOwn ? gettext("You") : presence });
  const words = create("span", { className: "who" }, create("b", { textContent: seat.name }), " ", status);
  const item = create("li", { className: seat.present || isOwn ? "" : "away" }, disc, words);
  Object.assign(item.dataset, { seat: seat.seat, colour: seat.colour });
  return item;
}

/**
 * Offers the reactions, and shows each in a bubble by its seat, unless the player has turned them off.
 * @param {SharedTable} table
 */
export function runReactions({ company, preferences, narrator, notices }) {
  /** @type {(seat: number, reaction: string) => void} */
  function show(seat, reaction) {
    const textContent = document.querySelector(`[data-reaction="${reaction}"]`)?.textContent;
    if (!textContent || !preferences.values.reactions) return;
    // The strip has room for one.
    for (const bubble of selectAll("#seats .bubble")) bubble.remove();
    for (const place of selectAll(`:is(#seats, #result-people) [data-seat="${seat}"]`)) {
      const bubble = create("span", { className: "bubble", textContent });
      place.querySelector(".bubble")?.remove();
      place.append(bubble);
      setTimeout(() => bubble.remove(), BUBBLE_MS);
    }
    const values = { name: company.seat(seat).name, phrase: textContent };
    const text =
      seat === company.you ? gettext("You said: {phrase}", values) : gettext("{name} says: {phrase}", values);
    narrator.once(`reaction ${seat}`, 300, () => narrator.say(text));
  }

  function offer() {
    const isOffered = preferences.values.reactions && !company.isAlone;
    for (const part of [...buttonsFor("say"), byId("result-reactions", HTMLElement)]) part.hidden = !isOffered;
  }

  for (const button of selectAll("[data-reaction]")) {
    button.addEventListener("click", () => {
      const { reaction = "" } = button.dataset;
      if (!company.isOnline) return notices.show(gettext("That was not sent, since there is no signal."));
      company.send({ type: "react", reaction });
      show(company.you, reaction);
    });
  }
  bindActions({ say: () => byId("say-dialog", HTMLDialogElement).showModal() });
  company.gestured.listen((gesture) => gesture.type === "react" && show(gesture.seat, gesture.reaction));
  company.refused.listen((message) => notices.show(message));
  for (const signal of [company.changed, preferences.changed]) signal.listen(offer);
  offer();
}
