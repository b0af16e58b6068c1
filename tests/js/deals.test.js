import assert from "node:assert/strict";
import { test } from "node:test";
import { numberedDeal } from "../../static/js/rules/deals.js";
import { piles, readVectors } from "./vectors.js";

test("numbered deals are the engine's, in each of the generator's three ranges", () => {
  for (const [number, expected] of readVectors("deals.jsonl")) assert.equal(piles(numberedDeal(number)), expected);
});
