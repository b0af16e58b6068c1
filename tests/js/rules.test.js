/** @import {Position} from "../../static/js/rules/position.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { SUITS } from "../../static/js/rules/cards.js";
import { parseVariant } from "../../static/js/rules/deals.js";
import { CELL_NAMES, COLUMN_NAMES, HOME } from "../../static/js/rules/position.js";
import { Refusal, attempt } from "../../static/js/rules/refusal.js";
import {
  autoplayLine,
  finishingLine,
  formatMove,
  legalMoves,
  maxRun,
  moveOf,
  parseMove,
  play,
} from "../../static/js/rules/rules.js";
import { board } from "./boards.js";
import { piles, readVectors, refused, sha256 } from "./vectors.js";

// Refusals are thrown by the hundred thousand here, and their stacks are most of the cost.
Error.stackTraceLimit = 0;

const vectors = readVectors("positions.jsonl").map((vector) => ({
  ...vector,
  at: board(vector.position, vector.foundations, parseVariant(vector.variant)),
}));

const SOURCES = [...COLUMN_NAMES, ...CELL_NAMES];
const EVERY_MOVE = SOURCES.flatMap((source) =>
  [...SOURCES, HOME].flatMap((target) =>
    Array.from({ length: 13 }, (_, index) => formatMove(moveOf(source, target, index + 1))),
  ),
);

/** @type {(position: Position, move: string) => string} */
function outcome(position, move) {
  const after = attempt(() => play(position, parseMove(move)));
  if (after instanceof Refusal) return refused(after);
  return `legal: ${piles(after)} [${SUITS.map((suit) => after.foundations[suit]).join(", ")}]`;
}

test("the vectors reach long runs, autoplay and finishable positions", () => {
  assert.ok(vectors.some(({ examples }) => /run_too_long/.test(JSON.stringify(examples))));
  assert.ok(vectors.some(({ autoplay }) => autoplay));
  assert.ok(vectors.some(({ finish }) => finish));
});

test("legal moves and run limits are the engine's", () => {
  for (const { at, position, legal, max_run } of vectors) {
    assert.equal(legalMoves(at).map(formatMove).join(" "), legal, position);
    assert.equal(maxRun(at), max_run, position);
  }
});

test("autoplay and auto-finish send the engine's cards in the engine's order", () => {
  for (const { at, position, autoplay, autoplay_all, finish } of vectors) {
    assert.equal(autoplayLine(at).map(formatMove).join(" "), autoplay, position);
    assert.equal(autoplayLine(at, { all: true }).map(formatMove).join(" "), autoplay_all, position);
    assert.equal(finishingLine(at)?.map(formatMove).join(" ") ?? null, finish, position);
  }
});

test("every move that can be written has the engine's result or refusal", () => {
  for (const { at, position, examples, digest } of vectors) {
    for (const move in examples) assert.equal(outcome(at, move), examples[move]);
    const outcomes = EVERY_MOVE.map((move) => outcome(at, move)).join("\n");
    assert.equal(sha256(outcomes).slice(0, 16), digest, position);
  }
});
