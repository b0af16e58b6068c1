/** @import {TestContext} from "node:test" */
/** @import {Command, Message, State} from "../../static/js/play/protocol.js" */
/** @import {Seats, TableMessage} from "../../static/js/shared-table/company.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { REPLY_TIMEOUT_MS } from "../../static/js/play/controller.js";
import { gameFrom, predict } from "../../static/js/play/game.js";
import { formatMove } from "../../static/js/rules/rules.js";
import { Company, GAP_MS } from "../../static/js/shared-table/company.js";
import { LATE_MS, SharedController, WAITING } from "../../static/js/shared-table/controller.js";
import { Suggestions } from "../../static/js/shared-table/suggestions.js";
import { keepTurns } from "../../static/js/shared-table/turns.js";
import { describeAct, describeClash, describeInterruption } from "../../static/js/shared-table/wording.js";
import { board, stateAt } from "./boards.js";
import { FakeConnection } from "./fake-connection.js";

const START = stateAt(board("KS 9H 5C/QD 2D 4H/JS 3C 8D/TS 2S 6H"), { turn: null });
const [ADA, BEN, CY] = [1, 2, 3];
const SEATS = ["ada", "ben", "cy"].map((name, at) => ({
  seat: at + 1,
  name,
  initial: name[0].toUpperCase(),
  present: true,
  colour: at + 1,
}));

/** @type {(word: string) => Command} */
const commandOf = (word) =>
  /** @type {Command} */ (/\d/.test(word) ? { type: "move", move: word, autoplay: false } : { type: word });

/**
 * Seats Ada, with the test as the server.
 * @param {TestContext} context
 * @param {Seats["turns"]} [turns]
 * @param {number | null} [turn]
 */
function setUp(context, turns = "free", turn = null) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [connection, tableSocket] = [new FakeConnection(START), new FakeConnection(START)];
  const controller = new SharedController({ ...START, turn }, connection);
  const company = new Company({ id: "t", game: "game", turns, host: BEN, seats: SEATS, you: ADA }, tableSocket);
  const suggestions = new Suggestions(controller, company);
  keepTurns(controller, company);
  /** @type {string[]} */
  const words = [];
  controller.refused.listen((message) => words.push(message));
  controller.lost.listen((message) => words.push(message));
  controller.acted.listen((act) => {
    words.push(...[describeAct(act, company), describeClash(act, company)].filter(Boolean));
  });
  let stored = gameFrom(START);
  /** @type {State["last"]} */
  let last = null;
  /** @type {(fields?: Partial<State>) => State} */
  const state = (fields) => {
    const { seq, status, moves, undos } = stored;
    return stateAt(stored.position, { seq, status, moves, undos, last, turn, ...fields });
  };
  /** @type {(seat: number, word: string, undid_seat?: number) => void} */
  function store(seat, word, undid_seat) {
    stored = predict(stored, commandOf(word));
    last = { ...commandOf(word), seat, undid_seat };
  }
  return {
    ...{ connection, tableSocket, controller, company, suggestions, words, state, store },
    /** @param {string[]} commands */
    play: (...commands) => commands.map((word) => controller.send(commandOf(word))),
    /** @type {(seat: number, word: string, undid_seat?: number) => void} */
    tell(seat, word, undid_seat) {
      store(seat, word, undid_seat);
      connection.received.emit(state({ ack: seat === ADA ? stored.seq : null }));
    },
    reconnect: () => connection.reconnectAt(state(), [...stored.history.done]),
    /** @param {TableMessage} message */
    hear: (message) => tableSocket.received.emit(/** @type {Message} */ (message)),
    assertInStep: () => assert.deepEqual([controller.isSaved, controller.game.position], [true, stored.position]),
  };
}

test("another seat's move animates and can be undone, with no reconnection", (context) => {
  const { connection, controller, play, tell, assertInStep } = setUp(context);
  /** @type {unknown[]} */
  const changes = [];
  controller.changed.listen(({ game, byOthers }) => changes.push([game.played.map(formatMove), byOthers]));
  tell(BEN, "1a");
  assertInStep();
  assert.deepEqual(changes, [[["1a"], true]]);
  assert.deepEqual([play("undo"), connection.sent, connection.status], [[true], ["2 undo"], "online"]);
});

test("commands go one at a time", (context) => {
  const { connection, play, tell, assertInStep } = setUp(context);
  play("1a", "2b");
  assert.deepEqual(connection.sent, ["1 1a"]);
  tell(ADA, "1a");
  assert.deepEqual(connection.sent, ["1 1a", "2 2b"]);
  tell(ADA, "2b");
  assertInStep();
});

test("a move that lost goes back, and one made on top of it is never sent", (context) => {
  const { connection, words, play, tell, state, assertInStep } = setUp(context);
  play("1a", "2b");
  tell(BEN, "3c");
  assertInStep();
  play("4d"); // before the refusal of the first has come
  connection.refuse(1, "stale", state());
  assert.deepEqual(connection.sent, ["1 1a", "2 4d"]);
  assert.deepEqual(words, ["ben was first, so your move went back."]);
});

test("a move that lost to a hint is sent again, and nothing on the screen changes", (context) => {
  const { connection, controller, words, play, tell, state } = setUp(context);
  play("1a");
  controller.changed.listen(() => assert.fail());
  tell(BEN, "hint");
  connection.refuse(1, "stale", state());
  assert.deepEqual([connection.sent, words], [["1 1a", "2 1a"], []]);
});

for (const answer of ["an acknowledgement", "stale"]) {
  test(`the same move from two seats stands, and play goes on after ${answer}`, (context) => {
    const { connection, words, play, tell, state } = setUp(context);
    play("1a", "2b");
    tell(BEN, "1a");
    if (answer === "stale") connection.refuse(1, "stale", state());
    else connection.received.emit(state({ ack: 1 }));
    assert.deepEqual([connection.sent, words], [["1 1a", "2 2b"], ["You and ben did that at the same moment."]]);
  });
}

test("a refused move goes back with the server's reason, and no promise to send it again", (context) => {
  const { connection, words, play, state, assertInStep } = setUp(context);
  play("1a", "2b");
  connection.refuse(1, "unavailable", state());
  assertInStep();
  play("1a");
  connection.refuse(1, "not_allowed", state());
  assert.deepEqual(connection.sent, ["1 1a", "1 1a"]);
  assert.deepEqual(words, ["The server could not store that just now. Try again.", "Refused: not_allowed."]);
});

test("with no signal, or no answer, it takes no move", (context) => {
  const { connection, words, play } = setUp(context);
  play("1a");
  context.mock.timers.tick(LATE_MS);
  assert.deepEqual(play("2b"), [false]);
  context.mock.timers.tick(REPLY_TIMEOUT_MS);
  assert.deepEqual([connection.status, play("2b"), words], ["connecting", [false], [WAITING, WAITING]]);
});

test("a move that was on its way is sent again if the cards have not moved", (context) => {
  const { connection, play, reconnect } = setUp(context);
  play("1a");
  reconnect();
  assert.deepEqual(connection.sent, ["1 1a"]);
});

for (const [seat, word, said] of /** @type {const} */ ([
  [ADA, "1a", []],
  [BEN, "3c", ["The cards had moved on, so your move went back."]],
])) {
  test(`a move that was on its way is ${said.length ? "taken back" : "found stored"} after a gap`, (context) => {
    const { connection, words, play, store, reconnect, assertInStep } = setUp(context);
    play("1a");
    store(seat, word);
    store(CY, "4d");
    reconnect();
    assertInStep();
    assert.deepEqual([connection.sent, words], [[], said]);
  });
}

test("an undo says whose move it took back, and a restart and giving up who did it", (context) => {
  const { words, play, tell } = setUp(context);
  for (const [undoer, mover] of [[BEN, ADA], [BEN, CY], [BEN, BEN], [ADA, BEN]]) {
    if (mover === ADA) play("1a");
    tell(mover, "1a");
    if (undoer === ADA) play("undo");
    tell(undoer, "undo", mover);
  }
  for (const word of ["1a", "restart", "resign"]) tell(CY, word);
  assert.deepEqual(words, [
    "ben took back your move.",
    "ben took back cy's move.",
    "ben took back their own move.",
    "You took back ben's move.",
    "cy restarted the deal.",
    "cy gave up this deal.",
  ]);
});

test("a card in the hand is said to have been covered, or moved", (context) => {
  const { controller, company, tell } = setUp(context);
  /** @type {string[]} */
  const said = [];
  controller.acted.listen((act) => said.push(...["5C", "4H"].map((card) => describeInterruption(act, company, [card]))));
  tell(BEN, "21");
  assert.deepEqual(said, ["ben covered the card that you had picked up.", "ben moved the card that you had picked up."]);
});

test("by turns, a move passes the turn before it is answered, and anyone may undo", (context) => {
  const { controller, words, play } = setUp(context, "alternate", ADA);
  assert.deepEqual([play("1a", "2b"), words], [[true, false], ["It is ben's turn."]]);
  assert.ok(controller.allows("undo"));
});

test("a coach can only ask for a hint", (context) => {
  const { play } = setUp(context, "coach", BEN);
  assert.deepEqual(play("1a", "resign", "hint"), [false, false, true]);
});

test("a suggestion waits for its position, outlasts a hint, and lapses when the cards change", (context) => {
  const { suggestions, tell, hear } = setUp(context);
  const standing = () => suggestions.standing.map(({ move }) => formatMove(move));
  hear({ type: "suggest", move: "2b", seq: 1, seat: CY });
  hear({ type: "suggest", move: "14", seq: 1, seat: BEN }); // not legal
  assert.deepEqual(standing(), []);
  tell(BEN, "1a");
  tell(BEN, "hint");
  assert.deepEqual(standing(), ["2b"]);
  tell(BEN, "3c");
  assert.deepEqual(standing(), []);
});

test("a suggestion is repeated for whoever comes back", (context) => {
  const { company, suggestions, tableSocket, hear } = setUp(context);
  hear({ type: "table", ...company.table, seats: SEATS.map((seat) => ({ ...seat, present: seat.seat !== BEN })) });
  suggestions.make("1a");
  context.mock.timers.tick(GAP_MS);
  hear({ type: "table", ...company.table, seats: SEATS });
  assert.deepEqual(tableSocket.sent, ["0 1a", "0 1a"]);
});

test("a burst of gestures keeps under the socket's limit, and the last one arrives", (context) => {
  const { company, tableSocket } = setUp(context);
  for (let seq = 1; seq <= 100; seq++) {
    company.send({ type: "suggest", move: "1a", seq });
    context.mock.timers.tick(10);
  }
  assert.deepEqual([tableSocket.sent.length, tableSocket.sent.at(-1)], [5, "100 1a"]);
});
