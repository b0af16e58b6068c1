import assert from "node:assert/strict";
import { test } from "node:test";
import { LeadChanges, describeLead, isLastStretch, isLost, leaderOf } from "../../static/js/live/duel-lead.js";

/** @import {RivalProgress} from "../../static/js/play/protocol.js" */
/** @type {(home: number, status?: RivalProgress["status"]) => RivalProgress} */
const rival = (home, status = "playing") => ({
  status,
  cards_home: home,
  foundations: null,
  moves: 0,
  elapsed_ms: status === "playing" ? null : 61_000,
});

test("the lead is in cards, and a rival who has stopped must be passed", () => {
  assert.equal(describeLead(5, rival(2)), "You lead by 3");
  assert.equal(describeLead(2, rival(5)), "They lead by 3");
  assert.equal(describeLead(2, rival(2)), "You are level");
  assert.equal(describeLead(2, rival(2, "resigned")), "1 more card to win");
  assert.equal(describeLead(3, rival(2, "expired")), "You have passed them");
  assert.equal(describeLead(3, rival(52, "won")), "They won, in 1:01");
});

test("the last stretch is when time is short, or someone who still plays is nearly home", () => {
  const long = 600_000;
  assert.ok(!isLastStretch(19, rival(19), long));
  assert.ok(isLastStretch(20, null, long));
  assert.ok(isLastStretch(0, rival(20), long));
  assert.ok(!isLastStretch(0, rival(30, "resigned"), long));
  assert.ok(!isLastStretch(30, rival(52, "won"), long));
  assert.ok(isLastStretch(0, rival(0), 120_000));
});

test("every change of lead is shown, and few are announced", () => {
  const changes = new LeadChanges();
  /** @type {(seconds: number, own: number, theirs: number) => boolean[]} */
  const at = (seconds, own, theirs) => Object.values(changes.see(leaderOf(own, theirs), seconds * 1000));
  assert.deepEqual(at(0, 1, 0), [false, false]);
  assert.deepEqual(at(1, 1, 1), [false, false]);
  assert.deepEqual(at(2, 2, 1), [false, false]);
  assert.deepEqual(at(3, 2, 3), [true, true]);
  assert.deepEqual(at(4, 2, 3), [true, false]);
  assert.deepEqual(at(7, 2, 3), [false, false]);
  assert.deepEqual(at(8, 4, 3), [true, false]);
  assert.deepEqual(at(23, 4, 3), [false, true]);
});

test("a duel is lost once the rival has won, unless the attempt can still count", () => {
  const beaten = { rival_progress: rival(52, "won"), open_for_ms: null };
  assert.equal(isLost(beaten, false), true);
  assert.equal(isLost(beaten, true), false);
  assert.equal(isLost({ ...beaten, open_for_ms: 1000 }, false), false);
  assert.equal(isLost({ ...beaten, rival_progress: rival(40, "resigned") }, false), false);
});
