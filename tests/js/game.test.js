/** @import {Game} from "../../static/js/play/game.js" */
/** @import {Command} from "../../static/js/play/protocol.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { canFinish, gameFrom, predict } from "../../static/js/play/game.js";
import { Refusal, attempt } from "../../static/js/rules/refusal.js";
import { formatMove } from "../../static/js/rules/rules.js";
import { board, stateAt } from "./boards.js";
import { piles, readVectors, refused, sha256 } from "./vectors.js";

const DEAL = gameFrom(stateAt(board("9S AC 5H/KD 4S")));
const NEARLY_WON = gameFrom(stateAt(board("KS QS/KH", { C: 13, D: 13, H: 12, S: 11 })));

/** @type {(move: string) => Command} */
const move = (move) => ({ type: "move", move, autoplay: true });
/** @param {Command[]} commands */
const after = (...commands) => commands.reduce(predict, DEAL);

/** @param {Game} game */
function summary({ status, seq, moves, undos, history, position, played }) {
  const counts = [seq, moves, undos, history.done.length, history.undone.length].join(", ");
  const cards = sha256(piles(position)).slice(0, 8);
  return `${status} [${counts}] ${cards} ${played.map(formatMove).join(" ")}`;
}

test("each command of the engine's games has the engine's result or refusal", () => {
  for (const { start, commands } of readVectors("games.jsonl")) {
    let game = gameFrom(stateAt(board(start)));
    for (const [command, expected] of commands) {
      const next = attempt(() => predict(game, command));
      assert.equal(next instanceof Refusal ? refused(next) : summary(next), expected);
      if (!(next instanceof Refusal)) game = next;
    }
  }
});

test("what the terms forbid is refused as the server refuses it", () => {
  for (const [term, type, expected] of readVectors("terms.jsonl")) {
    const game = predict(gameFrom(stateAt(DEAL.position, { [term]: false })), move("1a"));
    const next = attempt(() => predict(game, { type }));
    assert.equal(next instanceof Refusal && refused(next), expected);
  }
});

test("a move and its autoplay count as two moves and one step", () => {
  const game = after(move("1a"));
  assert.equal(game.moves, 2);
  assert.deepEqual(game.history.done, [["1a", "1h"]]);
  assert.deepEqual(predict(game, { type: "undo" }).position, DEAL.position);
});

test("restart counts each step as an undo, and redo replays them in order", () => {
  const played = after(move("1a"), move("2b"));
  const restarted = predict(played, { type: "restart" });
  assert.deepEqual([restarted.moves, restarted.undos], [0, 2]);
  const redone = predict(predict(restarted, { type: "redo" }), { type: "redo" });
  assert.deepEqual(redone.position, played.position);
});

test("commands that do not apply are refused", () => {
  /** @type {Command[][]} */
  const cases = [
    [{ type: "restart" }],
    [{ type: "finish" }],
    [{ type: "resume" }],
    [move("1a"), { type: "undo", count: 2 }],
    [move("1a"), { type: "undo" }, move("2a"), { type: "redo" }],
    [{ type: "pause" }, move("1a")],
    [{ type: "resign" }, move("1a")],
  ];
  for (const commands of cases) assert.throws(() => after(...commands), { code: "not_allowed" });
});

test("giving up a finishable position wins it", () => {
  assert.ok(canFinish(NEARLY_WON));
  assert.equal(predict(NEARLY_WON, { type: "resign" }).status, "won");
  assert.equal(after({ type: "resign" }).status, "resigned");
});
