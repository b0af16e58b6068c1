/** The editor: a board, and under it the deck, from which cards are tapped, dragged or typed into place. */

/** @import {PreferenceValues} from "../preferences.js" */
/** @import {Card} from "../rules/cards.js" */
/** @import {Position} from "../rules/position.js" */
import { Board } from "../board/board.js";
import { FOUNDATIONS, pileAt } from "../board/layout.js";
import { bindActions, buttonsFor, byId, create, pageConfig, setText } from "../dom.js";
import { fill, gettext, pgettext } from "../i18n.js";
import { shortcutOf } from "../keys.js";
import { readCard } from "../play/narration.js";
import { Preferences } from "../preferences.js";
import { shortName } from "../replay/timeline.js";
import { DECK, suitOf } from "../rules/cards.js";
import { cardName, cardNoun, pileNoun } from "../rules/names.js";
import { HOME, emptyCells, isCell, isColumn, pile, sourcesOf, variantOf } from "../rules/position.js";
import { addressOf, readBoard, showAddress, variantText, writeBoard } from "./address.js";
import { EMPTY, cardsLeft, inVariant, placeOf, whatIsWrong, withCard, withRestHome, without } from "./setting-up.js";
import { Study } from "./study.js";

/** @typedef {{position: Position, target: string, depth: number}} State The next card lies on `depth` in `target`. */

const DRAG_STARTS_AT_PX = 8;
const DOUBLE_TAP_MS = 450;
const TYPED_CARD = /^[\s,;]*((10|[2-9atjqk])[cdhs♣♦♥♠]|[bdvr][♣♦♥♠])[\uFE0E\uFE0F]?/i;
const PART_OF_A_CARD = /^[\s,;]*(10?|[2-9atjqkbdvr])?$/i;

const config = /** @type {{preferences: PreferenceValues | null}} */ (pageConfig());
const query = new URLSearchParams(location.search);
const read = readBoard(query.get("board") ?? "");
const given = read && variantText(read) === query.get("variant") ? read : undefined;

/** @type {State[]} The last is on show, and the others are for Undo. */
const states = [{ position: given ?? EMPTY, target: "1", depth: Infinity }];
const now = () => states[states.length - 1];
const board = new Board(byId("board", HTMLElement), now().position);
const piles = [...sourcesOf(now().position), HOME];
const [targets, columns, cells] = ["target", "columns", "cells"].map((id) => byId(id, HTMLSelectElement));
const typed = byId("typed-cards", HTMLInputElement);
const moveHere = byId("move-here", HTMLButtonElement);
const deck = new Map(DECK.toSorted((a, b) => a[1].localeCompare(b[1])).map((card) => [card, buttonFor(card)]));
let hasDragged = false;
let lastTap = { card: "", at: 0 };

/** @param {Position} position */
const addressFor = (position) => `${location.pathname}?variant=${variantText(position)}&board=${writeBoard(position)}`;

/** @param {Card} card */
function buttonFor(card) {
  const button = create("button", { type: "button", ariaLabel: cardName(card) }, shortName(card));
  button.dataset.suit = suitOf(card);
  button.addEventListener("pointerdown", (event) => placeOf(now().position, card) || allowDrag(event, card));
  button.addEventListener("click", ({ detail, timeStamp }) => {
    const isRepeat = lastTap.card === card && timeStamp - lastTap.at < DOUBLE_TAP_MS;
    lastTap = { card, at: timeStamp };
    if (detail && (hasDragged || isRepeat)) return;
    const place = placeOf(now().position, card);
    if (!place) put(card);
    else if (place === now().target) takeOff(card);
    else askAbout(card, place);
  });
  return button;
}

/** @param {Partial<State>} changes */
function change(changes) {
  const state = { ...now(), ...changes };
  if (!changes.position) states.pop();
  states.push(state);
  render();
  showAddress(addressFor(state.position));
}

/** @type {(card: Card, target?: string, depth?: number) => void} */
function put(card, target = now().target, depth = now().depth) {
  const position = withCard(now().position, card, target, depth);
  if (typeof position === "string") return setText("advice", position);
  const next = isCell(target) ? (emptyCells(position)[0] ?? HOME) : target;
  change({ position, target: next, depth: isColumn(target) ? pile(position, target).indexOf(card) + 1 : Infinity });
}

/**
 * Takes a card off the board. The next one takes its place.
 * @param {Card} card
 */
function takeOff(card) {
  const { position } = now();
  const target = placeOf(position, card) ?? HOME;
  change({ position: without(position, card), target, depth: pile(position, target).indexOf(card) });
  setText("advice", gettext("{card:The} is off the board. The next card takes its place.", { card: cardNoun(card) }));
}

/**
 * Says that a card has been entered twice. One of the two was misread, and only the player can tell which.
 * @type {(card: Card, place: string) => void}
 */
function askAbout(card, place) {
  setText("advice", gettext("{card:The} is already in {pile:the}.", { card: cardNoun(card), pile: pileNoun(place) }));
  board.mark("hinted", [card]);
  for (const button of buttonsFor("rest-home")) button.hidden = true;
  moveHere.hidden = place === now().target;
  moveHere.onclick = () => {
    typed.value = typed.value.replace(TYPED_CARD, "");
    put(card);
    takeTyped();
  };
}

/** @param {string} target */
const choose = (target) => change({ target, depth: Infinity });

/**
 * Returns the pile under a pointer, how many of its cards reach down to there, and any card that is touched.
 * @param {PointerEvent | MouseEvent} event
 */
function hitBy({ clientX, clientY }) {
  const { left, top, bottom } = board.element.getBoundingClientRect();
  const { position } = now();
  const hit = clientY < bottom && pileAt(board.layout, position, { x: clientX - left, y: clientY - top });
  if (!hit) return undefined;
  const cards = pile(position, hit.name);
  const depth = cards.length - Math.max(hit.count - 1, 0);
  const touched = document.elementFromPoint(clientX, clientY)?.closest(".card");
  return { name: hit.name, depth, card: touched?.getAttribute("data-card") };
}

/**
 * Lets a press become a drag. A card that is dropped on another lies on it, and one dropped off the board is left.
 * @type {(press: PointerEvent, card: Card) => void}
 */
function allowDrag(press, card) {
  const copy = create("span", { className: "dragged" }, shortName(card));
  copy.dataset.suit = suitOf(card);
  const pressed = new AbortController();
  const { signal } = pressed;
  signal.onabort = () => copy.remove();

  /** @param {PointerEvent} event */
  function move({ clientX, clientY }) {
    hasDragged ||= Math.hypot(clientX - press.clientX, clientY - press.clientY) > DRAG_STARTS_AT_PX;
    if (hasDragged) document.body.append(copy);
    copy.style.translate = `${clientX}px ${clientY}px`;
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    pressed.abort();
    const hit = hitBy(event);
    const { position } = now();
    // A finger that slid on the card's own button meant a tap, which the click that follows makes.
    if (document.elementFromPoint(event.clientX, event.clientY) === deck.get(card)) hasDragged = false;
    if (!hasDragged || hit?.card === card) return;
    if (hit) put(card, hit.name, pile(position, hit.name).slice(0, hit.depth).filter((other) => other !== card).length);
    else if (placeOf(position, card)) takeOff(card);
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", () => pressed.abort(), { signal });
}

/** Places each whole card that has been typed. One that is on the board already stays in the field, with the rest. */
function takeTyped() {
  for (let match; (match = TYPED_CARD.exec(typed.value)); ) {
    const card = String(readCard(match[1]));
    const place = placeOf(now().position, card);
    if (place) return askAbout(card, place);
    typed.value = typed.value.slice(match[0].length);
    put(card);
  }
  const rest = typed.value.trim();
  if (PART_OF_A_CARD.test(rest)) return;
  // Translators: Leave 7h, 10s and qd as they are: they are typed.
  setText("advice", gettext("“{text}” is not a card. Type one as 7h, 10s or qd.", { text: rest }));
}

function render() {
  const { position, target, depth } = now();
  const [left, wrong] = [cardsLeft(position), whatIsWrong(position)];
  board.mark("left-over", left);
  board.mark("hinted", []);
  moveHere.hidden = true;
  board.show(position);
  const cards = pile(position, target);
  board.mark("legal-target", target === HOME ? FOUNDATIONS : [cards[Math.min(depth, cards.length) - 1] ?? target]);
  for (const [card, button] of deck) button.ariaPressed = String(!left.includes(card));
  targets.value = target;
  const howTo = left.length === DECK.length && gettext("Tap each column’s cards, the most buried first.");
  setText("advice", howTo || wrong || gettext("Every card is placed."));
  for (const button of buttonsFor("undo")) button.disabled = states.length === 1;
  for (const button of buttonsFor("rest-home")) button.hidden = !withRestHome(position);
  for (const button of buttonsFor("analyse")) button.disabled = Boolean(wrong);
}

const actions = {
  next: () => choose(piles[(piles.indexOf(now().target) + 1) % piles.length]),
  undo() {
    if (states.length > 1) states.pop();
    change({});
  },
  clear: () => change({ position: inVariant(EMPTY, variantOf(now().position)), target: "1" }),
  "rest-home": () => change({ position: withRestHome(now().position) }),
  menu: () => byId("menu-dialog", HTMLDialogElement).showModal(),
  analyse: () => location.assign(addressOf(new Study(now().position))),
};

document.addEventListener("pointerdown", () => (hasDragged = false), { capture: true });
board.element.addEventListener("pointerdown", (event) => {
  const card = hitBy(event)?.card;
  if (card) allowDrag(event, card);
});
// A tap chooses a pile. In the one that is chosen, it chooses the card that the next will lie on.
board.element.addEventListener("click", (event) => {
  const hit = !hasDragged && hitBy(event);
  if (hit) change({ target: hit.name, depth: hit.name === now().target ? hit.depth : Infinity });
});
document.addEventListener("keydown", (event) => shortcutOf(event) === "F2" && actions.menu());
targets.addEventListener("change", () => choose(targets.value));
for (const select of [columns, cells]) {
  select.addEventListener("change", () => {
    const variant = { columns: Number(columns.value), cells: Number(cells.value) };
    location.assign(addressFor(inVariant(now().position, variant)));
  });
}
typed.addEventListener("input", takeTyped);
typed.addEventListener("compositionend", () => {
  const plain = typed.value.normalize("NFKC");
  if (plain === typed.value) return;
  typed.value = plain;
  takeTyped();
});
typed.addEventListener("keydown", (event) => {
  const key = shortcutOf(event);
  if (key === "Backspace" && !typed.value) actions.undo();
  if (key === "Enter" && !typed.value.trim()) (whatIsWrong(now().position) ? actions.next : actions.analyse)();
});
// Whatever is more than a row of cards goes to the site's importer.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").trim() ?? "";
  if (!text || (event.target === typed && !/[\n#]/.test(text))) return;
  event.preventDefault();
  byId("pasted", HTMLInputElement).value = text;
  byId("paste-form", HTMLFormElement).submit();
});
addEventListener("pageshow", () => {
  [columns.value, cells.value] = variantText(now().position).split("x");
});

const preferences = new Preferences(config.preferences);
board.setAppearance(preferences.values);
byId("deck", HTMLElement).append(...deck.values());
document.body.classList.toggle("four-colour", preferences.values.four_colour);
for (const name of piles) {
  const label = name === HOME ? pgettext("foundations", "Home") : fill("{pile:Name}", { pile: pileNoun(name) });
  targets.append(new Option(label, name));
}
bindActions(actions);
render();
if (location.search && !given) {
  setText("advice", gettext("That link is cut short or impossible, so the board is empty."));
}
