/** What the table says of the others: a word under the cards, and a log for screen readers. */

/** @import {Seat} from "./company.js" */
/** @import {SharedTable} from "./main.js" */
import { byId, create } from "../dom.js";
import { gettext } from "../i18n.js";
import { describeMove } from "../play/narration.js";
import { cardNoun } from "../rules/names.js";
import { turnAt } from "./turns.js";
import { describeAct, describeClash, describeInterruption, describeOthersMove } from "./wording.js";

const WORD_MS = 8000;
const LONGEST_LOG = 6;
// A topic is spoken of once it has stayed the same for this long. A reload is no coming and going.
const SETTLE_MS = { point: 1500, suggestion: 500, turn: 200, presence: 3000 };

export class Narrator {
  #word = byId("table-word", HTMLElement);
  #log = byId("table-log", HTMLElement);
  /** @type {Map<string, ReturnType<typeof setTimeout>>} By topic. */
  #timers = new Map();

  /**
   * Shows and says `text`. Unlike a notice, it outlasts the others' next moves.
   * @param {string} text
   */
  show(text) {
    this.#word.replaceChildren(create("span", { textContent: text }));
    this.once("word", WORD_MS, () => this.clear());
    this.say(text);
  }

  clear() {
    this.#word.replaceChildren();
  }

  /**
   * Tells `text` to screen readers alone, after whatever they are reading.
   * @param {string} text
   */
  say(text) {
    if (text) this.#log.append(create("p", { textContent: text }));
    if (this.#log.children.length > LONGEST_LOG) this.#log.firstElementChild?.remove();
  }

  /**
   * Calls `speak` after `ms`, unless the topic comes up again before then.
   * @type {(topic: string, ms: number, speak: () => void) => void}
   */
  once(topic, ms, speak) {
    this.drop(topic);
    this.#timers.set(topic, setTimeout(speak, ms));
  }

  /** @param {string} topic */
  drop(topic) {
    clearTimeout(this.#timers.get(topic));
  }
}

/**
 * Tells the player of the others' moves, gestures, turns, comings and goings.
 * @param {SharedTable} table
 */
export function narrate(table) {
  narrateActs(table);
  narrateGestures(table);
  narrateTurns(table);
  narratePresence(table);
}

/** @param {SharedTable} table */
function narrateActs({ controller, company, input, narrator }) {
  /** @type {readonly string[] | null} */
  let taken = null;
  let [tellsOfLastMove, hasMishap] = [false, false];
  input.interrupted.listen((cards) => (taken = cards));
  controller.changed.listen(({ byOthers }) => byOthers || narrator.clear());
  controller.acted.listen((act) => {
    const mishap = describeClash(act, company) || (taken && describeInterruption(act, company, taken));
    const word = [describeAct(act, company), mishap].filter(Boolean).join(" ");
    if (tellsOfLastMove) narrator.clear(); // it is the last no longer
    tellsOfLastMove = false;
    narrator.drop("point");
    narrator.say(describeOthersMove(act, company));
    if (word) narrator.show(word);
    hasMishap = Boolean(mishap);
  });
  controller.confirmed.listen(() => ([taken, hasMishap] = [null, false]));
  controller.returned.listen(({ seat, position, move }) => {
    if (seat === company.you || hasMishap) return;
    tellsOfLastMove = true;
    const values = { name: company.seat(seat).name, move: describeMove(position, move) };
    // Translators: {move} is such as "7 of hearts to column 3".
    narrator.show(gettext("{name} made the last move: {move}.", values));
  });
}

/** @param {SharedTable} table */
function narrateGestures({ controller, company, suggestions, narrator }) {
  company.gestured.listen((gesture) => {
    const { name } = company.seat(gesture.seat);
    if (gesture.type === "decline" && gesture.from_seat === company.you) {
      narrator.show(gettext("{name} said no to your suggestion.", { name }));
    } else if (gesture.type === "point" && gesture.seat !== company.you) {
      const card = gesture.card && cardNoun(gesture.card);
      const text = card ? gettext("{name} points at {card:the}.", { name, card }) : "";
      narrator.once("point", SETTLE_MS.point, () => narrator.say(text));
    } else if (gesture.type === "suggest") {
      narrator.drop("point");
      narrator.once(`suggestion ${gesture.seat}`, SETTLE_MS.suggestion, () => {
        const made = suggestions.standing.find(({ seat }) => seat === gesture.seat);
        if (!made) return;
        const move = describeMove(controller.game.position, made.move);
        // Translators: {move} is such as "7 of hearts to column 3".
        narrator.say(gettext("{name} suggests: {move}.", { name, move }));
        if (suggestions.offered?.seat === made.seat) narrator.say(gettext("Press Y to play it, or N to dismiss it."));
      });
    }
  });
}

/** @param {SharedTable} table */
function narrateTurns({ controller, company, narrator }) {
  let said = "";
  function sayTurn() {
    const turn = turnAt(controller, company);
    const { name } = company.seat(turn ?? 0);
    const whose = turn === company.you ? gettext("It is your turn.") : gettext("It is {name}'s turn.", { name });
    const text = turn ? whose : gettext("Anyone can move.");
    if (text !== said && !company.isAlone && !controller.hasEnded) narrator.say((said = text));
  }
  controller.confirmed.listen(() => narrator.once("turn", SETTLE_MS.turn, sayTurn));
}

/** @param {SharedTable} table */
function narratePresence({ company, narrator }) {
  const wasPresent = new Map(company.table.seats.map(({ seat, present }) => [seat, present]));
  /** @type {(seats: Seat[], others: Seat[]) => Seat[]} */
  const without = (seats, others) => seats.filter(({ seat }) => !others.some((other) => other.seat === seat));

  function sayPresence() {
    for (const { seat, name, present } of company.table.seats) {
      const isNews = seat !== company.you && wasPresent.get(seat) !== present;
      const text = present ? gettext("{name} is here.", { name }) : gettext("{name} is away.", { name });
      if (isNews) narrator.say(text);
      wasPresent.set(seat, present);
    }
  }

  company.changed.listen((before) => {
    const { seats, turns, host } = company.table;
    const left = without(before.seats, seats).map(({ name }) => gettext("{name} has left the table.", { name }));
    if (host === company.you && before.host !== host) left.push(gettext("You are now the host."));
    if (left.length) narrator.show(left.join(" "));
    for (const { seat, name, present } of without(seats, before.seats)) {
      wasPresent.set(seat, present);
      narrator.show(gettext("{name} has sat down.", { name }));
    }
    if (turns !== before.turns && host !== company.you) {
      const { name } = company.seat(host ?? 0);
      const changes = {
        free: gettext("{name} has let anyone move.", { name }),
        alternate: gettext("{name} has chosen one move each.", { name }),
        coach: gettext("{name} now plays, and the others suggest.", { name }),
      };
      narrator.show(changes[turns]);
    }
    narrator.once("presence", SETTLE_MS.presence, sayPresence);
  });
}
