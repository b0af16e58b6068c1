import assert from "node:assert/strict";
import { test } from "node:test";
import { pileAt, pilesUnder } from "../../static/js/board/hit-test.js";
import { arrange, placeCards } from "../../static/js/board/layout.js";
import { board } from "./boards.js";

const TALLEST = board("2C 3C 4C 5C 6C 7C KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS/KD");
// What is left for the board in windows from 360×640 and 640×360 up to 2560×1440.
const SIZES = [
  { width: 360, height: 538 },
  { width: 580, height: 360 },
  { width: 768, height: 920 },
  { width: 1280, height: 748 },
  { width: 2560, height: 1365 },
];

for (const size of SIZES) {
  const layout = arrange(size);

  test(`at ${size.width}×${size.height} every slot is on the board, clear of the others`, () => {
    const { width, height } = layout.card;
    const slots = Object.values(layout.slots);
    for (const { x, y } of slots) {
      assert.ok(x >= 0 && x + width <= size.width && y >= 0 && y + height <= size.height);
      const touching = slots.filter((it) => Math.abs(it.x - x) < width && Math.abs(it.y - y) < height);
      assert.equal(touching.length, 1);
    }
  });

  test(`at ${size.width}×${size.height} each of 19 cards can be read and touched`, () => {
    const placements = [...placeCards(layout, TALLEST).values()].filter(({ slot }) => slot === "1");
    assert.equal(placements.length, 19);
    placements.forEach(({ x, y, indexScale }, depth) => {
      const showing = (placements[depth + 1]?.y ?? size.height) - y;
      assert.ok(showing >= 17 && indexScale >= 0.7, `${showing}px at scale ${indexScale}`);
      const hit = pileAt(layout, TALLEST, { x: x + 5, y: y + 5 });
      assert.deepEqual(hit, { name: "1", count: 19 - depth });
    });
  });
}

test("the felt below a column belongs to it, but holds no card", () => {
  const layout = arrange(SIZES[3]);
  const hit = pileAt(layout, TALLEST, { x: layout.slots["2"].x + 5, y: 700 });
  assert.deepEqual(hit, { name: "2", count: 0 });
});

test("a dropped card finds the pile it overlaps most, and the foundations are one", () => {
  const layout = arrange(SIZES[3]);
  const { slots, card } = layout;
  const astride = { x: slots["3"].x - card.width / 3, y: 500, ...card };
  assert.deepEqual(pilesUnder(layout, astride), ["3", "2"]);
  assert.deepEqual(pilesUnder(layout, { ...slots.C, x: slots.C.x + 50, ...card }), ["h"]);
});

test("the left-handed layout swaps the free cells and the foundations", () => {
  for (const size of SIZES) {
    assert.deepEqual(arrange(size, { leftHanded: true }).slots.H, arrange(size).slots.a);
  }
});
