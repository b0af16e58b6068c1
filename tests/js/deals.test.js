import assert from "node:assert/strict";
import { test } from "node:test";
import { numberedDeal, parseVariant } from "../../static/js/rules/deals.js";
import { piles, readVectors } from "./vectors.js";

test("numbered deals are the engine's, in each of the generator's three ranges and every variant", () => {
  for (const [number, variant, expected] of readVectors("deals.jsonl")) {
    assert.equal(piles(numberedDeal(number, parseVariant(variant))), expected);
  }
});
