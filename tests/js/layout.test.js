/** @import {Layout, Placement} from "../../static/js/board/layout.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange, pileAt, pilesUnder, placeCards } from "../../static/js/board/layout.js";
import { DECK } from "../../static/js/rules/cards.js";
import { CELL_NAMES } from "../../static/js/rules/position.js";
import { board } from "./boards.js";

const STANDARD = { columns: 8, cells: 4 };
const TALLEST = board("2C 3C 4C 5C 6C 7C KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS/KD");
const VARIANTS = [6, 7, 8, 9, 10].flatMap((columns) => [0, 1, 2, 3, 4, 5, 6, 7].map((cells) => ({ columns, cells })));
// What is left for the board in windows from 360×640 and 640×360 up to 2560×1440.
const SIZES = [
  { width: 360, height: 486 },
  { width: 570, height: 324 },
  { width: 768, height: 868 },
  { width: 1280, height: 702 },
  { width: 2560, height: 1298 },
];

/** @type {<T>(values: T[]) => [T, boolean][]} */
const withBothChoices = (values) => values.flatMap((value) => [[value, false], [value, true]]);

for (const [size, groupsBelow] of withBothChoices(SIZES)) {
  const layout = arrange(size, STANDARD, { numbered: true, groupsBelow });
  const name = `${size.width}×${size.height}${groupsBelow ? ", cells below," : ""}`;

  test(`at ${name} every slot of every variant is on the board, clear of the others`, () => {
    for (const [variant, leftHanded] of withBothChoices(VARIANTS)) {
      const { card, slots } = arrange(size, variant, { numbered: true, groupsBelow, leftHanded });
      const [places, { width, height }] = [Object.values(slots), card];
      assert.equal(places.length, variant.columns + variant.cells + 4);
      assert.ok(width >= 33, `${width}px in ${JSON.stringify(variant)}`);
      for (const { x, y } of places) {
        assert.ok(x >= 0 && x + width <= size.width && y >= 0 && y + height <= size.height);
        const touching = places.filter((other) => Math.abs(other.x - x) < width && Math.abs(other.y - y) < height);
        assert.equal(touching.length, 1);
      }
    }
    const onCell = { x: layout.slots.a.x + 5, y: layout.slots.a.y + 1 };
    assert.deepEqual(pileAt(layout, TALLEST, onCell), { name: "a", count: 0 });
  });

  test(`at ${name} the free cells and the foundations never look like one row`, () => {
    for (const variant of VARIANTS.filter(({ cells }) => cells)) {
      const { card, slots } = arrange(size, variant, { numbered: true, groupsBelow });
      const lastCell = slots[CELL_NAMES[variant.cells - 1]];
      const [between, within] = [slots.H.x - lastCell.x - card.width, slots.C.x - slots.H.x - card.width];
      assert.ok(slots.H.y !== lastCell.y || between - within >= card.width / 5, `${between}px in ${JSON.stringify(variant)}`);
    }
  });

  test(`at ${name} each of 19 cards can be read and touched`, () => {
    const placements = [...placeCards(layout, TALLEST).values()].filter(({ slot }) => slot === "1");
    assert.equal(placements.length, 19);
    placements.forEach(({ x, y, index }, depth) => {
      const showing = (placements[depth + 1]?.y ?? size.height) - y;
      assert.ok(showing >= 15 && index >= 15 && index <= showing + 1, `an index of ${index}px in ${showing}px`);
      const hit = pileAt(layout, TALLEST, { x: x + 5, y: y + 5 });
      assert.deepEqual(hit, { name: "1", count: 19 - depth });
    });
  });
}

test("on a tall phone a deal reaches past the middle, and a finger's width of each card shows", () => {
  const size = { width: 390, height: 690 };
  const layout = arrange(size, STANDARD, { numbered: true });
  const tops = [...placeCards(layout, board("2C 3C 4C 5C 6C 7C 8C")).values()].map(({ y }) => y);
  assert.ok(tops[1] - tops[0] >= 44 && tops[6] + layout.card.height > size.height * 0.65, String(tops));
});

/**
 * Returns the layout of a table in a window, whose bars are as `table.css` makes them.
 * @type {(width: number, height: number, largePrint?: boolean) => Layout}
 */
function inWindow(width, height, largePrint = false) {
  const isLow = height < 480 && width > height;
  const bars = width >= 960 ? 97 : width > 728 && height > 1000 ? 177 : width >= 544 ? 157 : 154;
  const size = isLow ? { width: width - (height < 352 ? 88 : 73), height: height - 38 } : { width, height: height - bars };
  return arrange(size, STANDARD, { numbered: true, largePrint });
}

/** @type {(layout: Layout, count: number) => Placement[]} */
const columnOf = (layout, count) =>
  [...placeCards(layout, board(DECK.slice(-count).join(" "))).values()].filter(({ slot }) => slot === "1");

const TABLETS = [[768, 1024], [820, 1180], [1024, 1366]];
const WIDE_SCREENS = [[1180, 820], [1366, 650], [1440, 900], [1920, 1080]];

for (const [width, height] of [[360, 640], ...TABLETS, ...WIDE_SCREENS]) {
  const layout = inWindow(width, height);

  test(`in a window of ${width}×${height} a deal fills two thirds of the height, and no card moves until it must`, () => {
    /** @param {number} count */
    const footOf = (count) => layout.slots["1"].y + (count - 1) * layout.step + layout.card.height;
    assert.ok(layout.step >= 40 && footOf(7) > (layout.floor * 2) / 3 && footOf(7) <= layout.floor, `${layout.step}px`);
    for (let count = 2; count <= 19; count++) {
      const [before, after] = [columnOf(layout, count - 1), columnOf(layout, count)];
      if (footOf(count) <= layout.floor) assert.ok(before.every(({ y }, depth) => y === after[depth].y));
      else assert.ok(after[count - 1].y + layout.card.height >= layout.floor - 1, `${count} cards close up too far`);
      assert.deepEqual(after.map(({ covered }) => covered), [...before.map(() => true), false]);
    }
  });

  test(`in a window of ${width}×${height} large print is a quarter larger at least`, () => {
    const [usual, large] = [layout, inWindow(width, height, true)].map((each) => columnOf(each, 7)[0].index);
    assert.ok(large >= usual * 1.25, `${large}px against ${usual}px`);
  });
}

// Beyond these, the bars leave an upright screen too little height for a deal.
for (const [screens, mostZoom] of /** @type {const} */ ([[[[360, 640]], 1.25], [TABLETS, 2], [WIDE_SCREENS, 3]])) {
  for (const [width, height] of screens) {
    test(`zooming in to ${mostZoom * 100}% on ${width}×${height} makes no index or covered card smaller`, () => {
      /** @param {number} zoom */
      function onGlass(zoom) {
        const column = columnOf(inWindow(width / zoom, height / zoom), 7);
        return { index: column[0].index * zoom, strip: ((column[6].y - column[0].y) / 6) * zoom };
      }
      const unzoomed = onGlass(1);
      for (const zoom of [1.1, 1.25, 1.5, 1.75, 2, 2.5, 3].filter((each) => each <= mostZoom)) {
        const { index, strip } = onGlass(zoom);
        // A card is a whole number of pixels wide, which may cost a part of one.
        const isNoSmaller = index > unzoomed.index - 1 && strip > unzoomed.strip - 1;
        assert.ok(isNoSmaller, `at ${zoom}: ${index} and ${strip}, from ${JSON.stringify(unzoomed)}`);
      }
    });
  }
}

test("the felt below a column belongs to it, but holds no card", () => {
  const layout = arrange(SIZES[3], STANDARD);
  const hit = pileAt(layout, TALLEST, { x: layout.slots["2"].x + 5, y: 700 });
  assert.deepEqual(hit, { name: "2", count: 0 });
});

test("a dropped card finds the pile it overlaps most, and the foundations are one", () => {
  const layout = arrange(SIZES[3], STANDARD);
  const { slots, card } = layout;
  const astride = { x: slots["3"].x - card.width / 3, y: 500, ...card };
  assert.deepEqual(pilesUnder(layout, astride), ["3", "2"]);
  assert.deepEqual(pilesUnder(layout, { ...slots.C, x: slots.C.x + 50, ...card }), ["h"]);
});

test("the left-handed layout swaps the free cells and the foundations", () => {
  for (const size of SIZES) {
    assert.deepEqual(arrange(size, STANDARD, { leftHanded: true }).slots.H, arrange(size, STANDARD).slots.a);
  }
});

test("on a phone, six free cells get a row of their own rather than smaller cards", () => {
  const [usual, roomy] = [4, 6].map((cells) => arrange(SIZES[0], { columns: 8, cells }));
  assert.deepEqual(roomy.card, usual.card);
  assert.ok(roomy.slots.H.y < roomy.slots.f.y && roomy.slots.f.y < roomy.slots["1"].y);
});
