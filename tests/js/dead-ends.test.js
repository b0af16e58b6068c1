import assert from "node:assert/strict";
import { test } from "node:test";
import { describeDeadEnd } from "../../static/js/play/narration.js";
import { board } from "./boards.js";

/** @param {string} text */
const inSixColumns = (text) => describeDeadEnd(board(text, undefined, { columns: 6, cells: 1 }));

test("with no legal move, none is left", () => {
  assert.equal(inSixColumns("KS/KH/KD/KC/5S/5H/9C"), "No moves left.");
});

test("a card that can only go between two equal cards is no way on", () => {
  assert.equal(inSixColumns("8S 7H/8C/KD/KC/5S/5H/2C"), "No moves left but to and fro.");
});

test("a move that uncovers a card, fills a cell or frees one is a way on", () => {
  assert.equal(inSixColumns("JS 7H/8C/KD/KC/5S/5H/2C"), null);
  assert.equal(inSixColumns("KS/KH/KD/KC/5S/5H"), null);
  assert.equal(inSixColumns("8S 7H/8C/KD/KC/5S/5H/4D"), null);
});
