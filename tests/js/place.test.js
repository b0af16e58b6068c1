import assert from "node:assert/strict";
import { test } from "node:test";

const stored = new Map();
const page = { cookie: "", getElementById: () => ({ textContent: '{"next": 5}' }) };
const localStorage = {
  getItem: stored.get.bind(stored),
  setItem: stored.set.bind(stored),
  removeItem: stored.delete.bind(stored),
};
Object.assign(globalThis, { document: page, localStorage });
const { changePlace, dealAfter, forgetPlace, readPlace, takePlace } = await import("../../static/js/storage/place.js");

test("the deal after one is neither won nor unwinnable", () => {
  changePlace({ unwinnable: [11982], won: [[11980, 11981], [11983, 11990]] });
  assert.deepEqual([11978, 11979].map(dealAfter), [11979, 11991]);
});

test("the site's place replaces the copy, unless the copy has gone further and not said so", () => {
  const taken = [{ next: 8, isUnsent: false }, { next: 8, isUnsent: true }, { next: 3, isUnsent: true }].map((copy) => {
    changePlace(copy);
    takePlace();
    return readPlace().next;
  });
  assert.deepEqual(taken, [5, 8, 5]);
});

test("the copy goes when its player does", () => {
  changePlace({ next: 8 });
  forgetPlace();
  assert.equal(stored.size, 1);
  page.cookie = "player=someone";
  forgetPlace();
  assert.equal(stored.size, 0);
});
