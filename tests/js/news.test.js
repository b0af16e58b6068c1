import assert from "node:assert/strict";
import { test } from "node:test";
import { newsOf } from "../../static/js/table/news.js";

/** Returns the news of a plain ranked win, with these changes to its standing, its state and the rest. */
function news(standing = {}, state = {}, rest = {}) {
  return newsOf(
    {
      state: { status: "won", variant: "8x4", contest: false, ranked: true, unranked_reason: null, ...state },
      cardsHome: 52,
      preferences: { hide_clock: false, hide_scores: false },
      hasRivals: false,
      hasSummary: false,
      ...rest,
    },
    { par: 80, par_at_least: null, perfect: false, time: null, moves: null, personal_bests: [], daily: null, ...standing },
  );
}

const daily = { mark: "won", can_be_caught_up: true, streak: 5, share: null, to_catch_up: null };

test("a win has at most two pieces of news, or one beside its mode's", () => {
  const standing = { personal_bests: ["time", "moves"], daily, time: { rank: 1, total: 9 } };
  assert.deepEqual(news(standing, { contest: true }), ["Your fastest yet!", "Your daily streak is 5 days."]);
  assert.deepEqual(news(standing, {}, { hasSummary: true }), ["Your fastest yet!"]);
});

test("only a good rank is news", () => {
  assert.deepEqual(news({ time: { rank: 10, total: 10 }, moves: { rank: 1, total: 1 } }), []);
  const standing = { time: { rank: 3, total: 10 }, moves: { rank: 2, total: 10 } };
  assert.deepEqual(news(standing), ["You are #2 of 10 by moves."]);
  assert.deepEqual(news(standing, { ranked: false }), []);
});

test("someone who hides the clock hears nothing of time", () => {
  const standing = { personal_bests: ["time"], time: { rank: 1, total: 9 } };
  assert.deepEqual(news(standing, {}, { preferences: { hide_clock: true, hide_scores: false } }), []);
});

test("practice grows a daily streak only by catching up", () => {
  assert.deepEqual(news({ daily }), []);
  assert.deepEqual(news({ daily: { ...daily, mark: "caught-up" } }), ["Caught up. Your daily streak is 5 days."]);
});

test("finishing against a rival is not called a win", () => {
  assert.deepEqual(news({ personal_bests: ["first_win"] }, {}, { hasRivals: true }), ["Your first finished deal!"]);
  assert.deepEqual(news({}, {}, { hasRivals: true }), []);
});

test("a voided win says so, and nothing else", () => {
  assert.deepEqual(news({ daily }, { unranked_reason: "voided" }), ["This result was voided."]);
});

test("a lost daily says how far it got, and that the streak can be saved", () => {
  const told = news({ daily: { ...daily, mark: null } }, { status: "resigned" }, { cardsHome: 12 });
  assert.deepEqual(told, ["You got 12 cards home.", "Win it from the start, and it still counts for your daily streak."]);
});

test("a perfect game is the first news", () => {
  assert.deepEqual(news({ perfect: true, personal_bests: ["first_win", "time"] }), [
    "Perfect! No win of this deal is shorter.",
    "Your first win!",
  ]);
});

test("a win at par says that it is being checked, until a proof has been tried", () => {
  const atPar = { deal: 1, moves: 80 };
  assert.deepEqual(news({}, atPar), ["Checking whether any win is shorter…"]);
  assert.deepEqual(news({ par_at_least: 79 }, atPar), []);
  for (const other of [{ moves: 81 }, { deal: null }, { assisted: true }]) {
    assert.deepEqual(news({}, { ...atPar, ...other }), []);
  }
});
