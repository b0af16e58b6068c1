import assert from "node:assert/strict";
import { test } from "node:test";
import { explainMaxMove } from "../../static/js/table/dashboard.js";
import { board } from "./boards.js";

test("with an empty column, Max move's explanation gives the smaller number too", () => {
  assert.equal(
    explainMaxMove(board("KC/KD/KH/KS/QC/QD/QH")),
    "With 4 empty cells and 1 empty column, you can move 10 cards at a time, or 5 to an empty column.",
  );
});
