import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback } from "../../static/js/replay/playback.js";
import { timelines } from "../../static/js/replay/timeline.js";
import { board } from "./boards.js";

const { line, everything } = timelines({
  start: board("9S AC 5H/KD 4S"),
  commands: [
    { type: "move", played: ["2a"], count: 0, elapsed_ms: 1000 },
    { type: "undo", played: [], count: 1, elapsed_ms: 2000 },
    { type: "from-the-future", played: [], count: 0, elapsed_ms: 2500 },
    { type: "move", played: ["1a", "1h"], count: 0, elapsed_ms: 4000 },
  ],
});

test("the final line leaves out what was undone", () => {
  assert.deepEqual(
    line.map(({ caption }) => caption),
    ["The deal", "5 of hearts to free cell a", "Ace of clubs home"],
  );
});

test("the full timeline steps back at an undo", () => {
  assert.deepEqual(
    everything.map(({ moves }) => moves),
    [0, 1, 0, 1, 2],
  );
  assert.deepEqual(everything[2].position, everything[0].position);
});

test("playback keeps to a multiple of the real pace, and stops at the end", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const playback = new Playback(everything);
  playback.setSpeed(2);
  playback.toggle();
  context.mock.timers.tick(499);
  assert.equal(playback.index, 1);
  context.mock.timers.tick(1);
  assert.equal(playback.index, 2);
  context.mock.timers.tick(1000);
  context.mock.timers.tick(1000);
  assert.deepEqual([playback.index, playback.playing], [4, false]);
});

test("changing timeline keeps the moment", () => {
  const playback = new Playback(line);
  playback.seek(1);
  playback.setFrames(everything);
  assert.equal(playback.index, 3);
});

test("each move and undo has the seat that made it, and the deal has none", () => {
  const seats = { 1: { name: "ada", colour: 1 }, 5: { name: "Guest Sam", colour: 1 } };
  const commands = [
    { type: "move", played: ["2a"], count: 0, elapsed_ms: 0, seat: 1 },
    { type: "move", played: ["1b", "1h"], count: 0, elapsed_ms: 0, seat: 1 },
    { type: "undo", played: [], count: 1, elapsed_ms: 0, seat: 5 },
  ];
  const frames = timelines({ start: board("9S AC 5H/KD 4S"), commands }, seats).everything;
  assert.deepEqual(
    frames.map(({ seat }) => seat?.name),
    [undefined, "ada", "ada", "ada", "Guest Sam"],
  );
});
