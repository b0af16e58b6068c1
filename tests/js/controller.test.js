/** @import {TestContext} from "node:test" */
/** @import {Command} from "../../static/js/play/protocol.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Controller, REPLY_TIMEOUT_MS, RESEND_DELAY_MS, RESENT_AT_ONCE } from "../../static/js/play/controller.js";
import { positionIn } from "../../static/js/rules/position.js";
import { board, stateAt } from "./boards.js";
import { FakeConnection } from "./fake-connection.js";

const START = stateAt(board("KS 9H 5C"));
const AFTER_ONE = stateAt(board("KS 9H ////////5C"), { seq: 1, ack: 1, moves: 1 });
const AFTER_TWO = stateAt(board("KS ////////5C/9H"), { seq: 2, ack: 2, moves: 2 });

/** @param {TestContext} context */
function setUp(context, start = START) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  context.mock.method(performance, "now", () => Date.now());
  const connection = new FakeConnection(START);
  const controller = new Controller(start, connection);
  /** @type {string[]} */
  const refusals = [];
  controller.refused.listen((message) => refusals.push(message));
  controller.lost.listen((message) => refusals.push(message));
  /** @param {string[]} moves */
  const play = (...moves) =>
    moves.forEach((move) => controller.send({ type: "move", move, autoplay: false }));
  return { connection, controller, refusals, play };
}

test("moves show and are sent without waiting for replies", (context) => {
  const { connection, controller, play } = setUp(context);
  play("1a", "1b");
  assert.deepEqual(controller.game.position, positionIn(AFTER_TWO));
  assert.deepEqual(connection.sent, ["1 1a", "2 1b"]);
  connection.received.emit(AFTER_ONE);
  assert.deepEqual(controller.game.position, positionIn(AFTER_TWO));
  assert.equal(controller.isSaved, false);
  connection.received.emit(AFTER_TWO);
  assert.equal(controller.isSaved, true);
});

test("an illegal move is explained and never sent", (context) => {
  const { connection, refusals, play } = setUp(context);
  play("1h");
  assert.deepEqual(refusals, ["The 5 of clubs cannot go home before the Ace of clubs."]);
  assert.deepEqual(connection.sent, []);
});

test("a reconnect resends only what the server has not stored", (context) => {
  const { connection, play } = setUp(context);
  play("1a", "1b");
  connection.reconnectAt(AFTER_ONE, [["1a"]]);
  assert.deepEqual(connection.sent, ["2 1b"]);
});

test("a long queue is resent in parts, and new moves keep their place behind it", (context) => {
  const { connection, play } = setUp(context);
  connection.become("offline");
  play("1a");
  for (let pair = 0; pair < RESENT_AT_ONCE; pair++) play("ab", "ba");
  connection.reconnectAt(START, []);
  play("ab");
  assert.equal(connection.sent.length, RESENT_AT_ONCE);
  const inSecondCell = stateAt(board("KS 9H /////////5C"));
  for (let seq = 1; seq <= connection.sent.length; seq++) {
    connection.received.emit({ ...(seq % 2 ? AFTER_ONE : inSecondCell), seq, ack: seq, moves: seq });
  }
  const seqs = Array.from({ length: 2 * RESENT_AT_ONCE + 2 }, (_, index) => index + 1);
  assert.deepEqual(connection.sent.map((sent) => parseInt(sent)), seqs);
});

test("a reconnect to a game that went another way drops the queue, and says so", (context) => {
  const { connection, controller, refusals, play } = setUp(context);
  play("1c", "1d");
  connection.reconnectAt(AFTER_ONE, [["1a"]]);
  assert.deepEqual(connection.sent, []);
  assert.deepEqual(controller.game.position, positionIn(AFTER_ONE));
  assert.deepEqual(refusals, ["2 moves that you made here did not count. The game had been continued on another device."]);
});

test("moves that were stored before time ran out are not counted as lost", (context) => {
  const { connection, refusals, play } = setUp(context);
  play("1a", "1b", "1c");
  connection.reconnectAt({ ...AFTER_ONE, seq: 2, status: "expired" }, [["1a"]]);
  assert.deepEqual(refusals, ["2 moves that you made here did not count. Time ran out before they arrived."]);
});

test("a pause from another device costs no move, and the clock runs from the first of them", (context) => {
  const { connection, controller, refusals, play } = setUp(context);
  connection.become("offline");
  play("1a", "1b");
  context.mock.timers.tick(60_000);
  connection.reconnectAt({ ...START, seq: 1, status: "paused", clock_running: false }, []);
  assert.deepEqual(connection.sent, ["2 resume 60000 ms ago", "3 1a", "4 1b"]);
  assert.deepEqual([refusals, controller.elapsedMs], [[], 60_000]);
});

test("a hint that a cut kept from the server is never sent", (context) => {
  const { connection, controller, play } = setUp(context);
  controller.send({ type: "hint" });
  play("1a");
  connection.reconnectAt(START, []);
  assert.deepEqual(connection.sent, ["1 1a"]);
});

for (const isWiped of [false, true]) {
  test(`another page takes up the queue${isWiped ? ", even without its cards" : ""}`, (context) => {
    const { connection, controller, play } = setUp(context);
    connection.become("offline");
    play("1a", "1b");
    const snapshot = JSON.parse(JSON.stringify({ ...controller.snapshot, ...(isWiped && { state: null }) }));
    const next = new Controller(START, connection);
    next.restore(snapshot, { ...START, history: { start: START, done: [], undone: [] } });
    assert.deepEqual([next.game.position, next.unsentMoves], [positionIn(AFTER_TWO), 2]);
  });
}

test("the clock runs under a pause that has not arrived", (context) => {
  const { connection, controller } = setUp(context);
  connection.become("offline");
  controller.send({ type: "pause" });
  context.mock.timers.tick(5000);
  assert.equal(controller.elapsedMs, 5000);
});

test("the clock of a game that was dealt offline stops for a pause, and once it is as good as won", (context) => {
  const position = board("QS KS", { C: 13, D: 13, H: 13, S: 11 });
  const { connection, controller } = setUp(context, stateAt(position, { id: "" }));
  connection.become("offline");
  /** @type {Command[]} */
  const commands = [{ type: "pause" }, { type: "resume" }, { type: "move", move: "1a", autoplay: false }, { type: "finish" }];
  const readings = commands.map((command) => {
    context.mock.timers.tick(1000);
    controller.send(command);
    return controller.elapsedMs;
  });
  assert.deepEqual([readings, controller.hasEnded], [[1000, 1000, 2000, 2000], true]);
});

for (const code of ["unavailable", "rate_limited"]) {
  test(`after ${code} the queue is resent, once every reply is in`, (context) => {
    const { connection, refusals, play } = setUp(context);
    play("1a", "1b");
    connection.sent = [];
    connection.refuse(1, code, START);
    play("1c");
    context.mock.timers.tick(RESEND_DELAY_MS);
    assert.deepEqual(connection.sent, []);
    connection.refuse(2, "stale", START);
    context.mock.timers.tick(RESEND_DELAY_MS);
    assert.deepEqual(connection.sent, ["1 1a", "2 1b", "3 1c"]);
    assert.deepEqual(refusals, []);
  });
}

test("any other error returns to the server's state and gives the first reason", (context) => {
  const { connection, controller, refusals, play } = setUp(context);
  play("1a", "1b");
  connection.refuse(1, "not_allowed", START);
  connection.refuse(2, "stale", START);
  assert.deepEqual(controller.game.position, positionIn(START));
  assert.deepEqual(refusals, ["2 moves that you made here did not count. Refused: not_allowed."]);
  play("1d");
  assert.equal(connection.sent.at(-1), "1 1d");
});

test("a hint that the solver is too busy for does not hold up later moves", (context) => {
  const { connection, controller, refusals, play } = setUp(context);
  controller.send({ type: "hint" });
  play("1a");
  connection.sent = [];
  connection.refuse(1, "unavailable", START);
  connection.refuse(2, "stale", START);
  context.mock.timers.tick(RESEND_DELAY_MS);
  assert.deepEqual(connection.sent, ["1 1a"]);
  assert.deepEqual(refusals, ["Refused: unavailable."]);
});

test("an unforeseen state is shown, and its history fetched by reconnecting", (context) => {
  const { connection, controller, play } = setUp(context);
  play("1c");
  connection.refuse(1, "stale", AFTER_TWO);
  assert.deepEqual(controller.game.position, positionIn(AFTER_TWO));
  assert.equal(connection.status, "connecting");
});

test("silence is taken for a dead connection only while a reply is owed", (context) => {
  const { connection, play } = setUp(context);
  play("1a");
  connection.received.emit(AFTER_ONE);
  context.mock.timers.tick(REPLY_TIMEOUT_MS);
  assert.equal(connection.status, "online");
  play("1b");
  context.mock.timers.tick(REPLY_TIMEOUT_MS);
  assert.equal(connection.status, "connecting");
});

test("a tab that was taken over neither plays nor takes the game back", (context) => {
  const { connection, controller, play } = setUp(context);
  play("1a");
  connection.become("taken-over");
  play("1b");
  context.mock.timers.tick(REPLY_TIMEOUT_MS);
  assert.equal(controller.game.moves, 1);
  assert.equal(connection.status, "taken-over");
});
