/** @import {Move} from "../../static/js/rules/rules.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { legalTargets, moveTo, obviousMove, quickMove } from "../../static/js/play/intents.js";
import { Refusal } from "../../static/js/rules/refusal.js";
import { formatMove } from "../../static/js/rules/rules.js";
import { board } from "./boards.js";

// One free cell and one empty column: 4 cards can move onto a card, and 2 to the empty column.
const POSITION = board("KD 8S 7H 6C/9H/AS/KC/KH/KS/QS//2D/3D/4D");

/** @param {Move | Refusal | undefined} move */
const text = (move) => (move instanceof Refusal ? move.message : move && formatMove(move));

test("after a tap, the run that fits moves", () => {
  assert.equal(text(moveTo(POSITION, { source: "1", count: 1 }, "2")), "12");
  assert.equal(text(moveTo(POSITION, { source: "1", count: 3 }, "d")), "1d");
});

test("a run that is too long for an empty column is refused, unless the column was picked", () => {
  assert.match(text(moveTo(POSITION, { source: "1", count: 3 }, "8")) ?? "", /^That run has 3 cards/);
  assert.equal(text(moveTo(POSITION, { source: "1", count: 3, wholeColumn: true }, "8")), "18v2");
});

test("dragged cards move as they are, or not at all", () => {
  assert.match(
    text(moveTo(POSITION, { source: "1", count: 1, exact: true }, "2")) ?? "",
    /^The 6 of clubs does not fit on the 9 of hearts/,
  );
  assert.equal(
    text(moveTo(POSITION, { source: "1", count: 3, exact: true }, "8")),
    "That run has 3 cards. With 1 free cell and 0 other empty columns you can move 2.",
  );
  assert.deepEqual(legalTargets(POSITION, { source: "1", count: 3, exact: true }), ["2"]);
});

test("a double-click goes home if it can, else to a free cell", () => {
  assert.equal(text(quickMove(POSITION, "3")), "3h");
  assert.equal(text(quickMove(POSITION, "1")), "1d");
  assert.equal(text(quickMove(board("9H////////2D/3D/4D/5D"), "1")), "Every free cell is taken.");
});

test("one tap prefers home, then a card, then a free cell", () => {
  assert.equal(text(obviousMove(POSITION, { source: "3", count: 1 })), "3h");
  assert.equal(text(obviousMove(POSITION, { source: "7", count: 1 })), "75");
  assert.equal(text(obviousMove(POSITION, { source: "1", count: 1 })), "1d");
  assert.equal(obviousMove(POSITION, { source: "1", count: 4 }), undefined);
});
