import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, readBoard, studyText, writeBoard } from "../../static/js/analysis/address.js";
import { Engine, outlookOf } from "../../static/js/analysis/engine.js";
import { EMPTY, whatIsWrong, withCard, withRestHome, without } from "../../static/js/analysis/setting-up.js";
import { Study, movesTo } from "../../static/js/analysis/study.js";
import { siblingOf, stepFrom } from "../../static/js/analysis/tree.js";
import { numberedDeal } from "../../static/js/rules/deals.js";

const DEAL = numberedDeal(617, { columns: 8, cells: 4 });
const ENDING = /** @type {any} */ (readBoard("KKKT.--------.JSQS.KS......"));

/** The line 83 53 6a, with 4b in place of its last move. */
const forked = (options = {}) =>
  new Study(DEAL, { branches: [[0, ["83", "53", "6a"]], [2, ["4b"]]], at: 4, ...options });
/** @param {Study} study */
const writtenOf = (study) => new URL(addressOf(study), "http://site").searchParams.get("moves");

test("a study writes the address that the server reads, and text with its branches", () => {
  assert.equal(addressOf(forked(), { deal: 617 }), "/analysis/?length=18&deal=617&variant=8x4&moves=83536a.2-4b&at=4");
  assert.equal(studyText(forked(), 617), "#617\nVariant: 8x4\nDialect: explicit\n83 53 6a\nBranch after 2: 4b\n");
  assert.equal(addressOf(forked(), { game: "g", secretPath: "/x/" }), "/x/?length=13&game=g&moves=83536a.2-4b&at=4");
});

test("another move makes a branch, and the same move makes none", () => {
  const study = forked({ at: 1 });
  study.play(["53"]);
  assert.equal(writtenOf(study), "83536a.2-4b");
  study.goTo(study.root);
  study.play(["1a", "2b"]);
  assert.equal(writtenOf(study), "83536a.2-4b.0-1a2b");
});

test("going back and on keeps to the branch, and up and down change it", () => {
  const study = forked();
  study.goTo(stepFrom(study, -1, true));
  study.goTo(stepFrom(study, 1, true));
  assert.equal(study.current.move, "4b");
  assert.deepEqual([siblingOf(study, 1).move, siblingOf(study, -1).move], ["6a", "6a"]);
});

test("a branch is promoted, deleted and put back", () => {
  const study = forked();
  const putBack = study.delete(study.branch);
  assert.deepEqual([writtenOf(study), movesTo(study.current)], ["83536a", ["83", "53"]]);
  putBack?.();
  study.promote();
  assert.deepEqual([writtenOf(study), study.current.move, study.branch], ["83534b.2-6a", "4b", undefined]);
  study.delete(study.line[1]);
  assert.deepEqual([writtenOf(study), study.line], ["", [study.root]]);
});

test("a line that has no room is not added in part", () => {
  const study = forked({ mostMoves: 5 });
  let refused = 0;
  study.overflowed.listen(() => (refused += 1));
  study.play(["1a", "2c"]);
  assert.deepEqual([refused, writtenOf(study)], [1, "83536a.2-4b"]);
});

test("with autoplay, a step is a move and the safe cards after it", () => {
  const study = new Study(ENDING, { branches: [[0, ["1a", "1h", "ah", "2h"]]] });
  assert.deepEqual([stepFrom(study, 1, true).moves, stepFrom(study, 1, false).moves], [4, 1]);
});

test("a known win is kept when a later search finds a longer one", () => {
  const study = new Study(ENDING);
  /** @type {(move: string, line: string, shortest: boolean) => any} */
  const answer = (move, line, shortest) => {
    const judged = { move, line, shortest, verdict: "winnable", length: 1 + line.split(" ").length };
    return { verdict: "winnable", shortest, moves: [judged], isComplete: true };
  };
  const answers = new Map([[study.root, answer("1a", "1h ah 2h", true)]]);
  study.play(["1a"]);
  answers.set(study.current, answer("1b", "bh ah 2h", false));
  const { win, choices } = outlookOf(study, answers);
  assert.deepEqual(win, { moves: ["1h", "ah", "2h"], shortest: true });
  assert.deepEqual(choices.map(({ move, length }) => [move, length]), [["1h", 3], ["1b", 4]]);
});

test("whoever steps quickly is asked about only where they stop", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const study = forked({ at: 0 });
  /** @type {number[]} */
  const asked = [];
  const engine = new Engine(study, async ({ moves }) => {
    asked.push(moves);
    return Response.json({ verdict: "unknown", shortest: false, moves: [] }, { status: moves ? 200 : 202 });
  });
  engine.turn(true);
  context.mock.timers.tick(1);
  for (const node of study.line) study.goTo(node);
  for (let second = 0; second < 3; second++) {
    await new Promise(setImmediate);
    context.mock.timers.tick(1000);
  }
  assert.deepEqual(asked, [0, 3]);
});

test("a board that lacks cards can be written and read, but not one that has a card twice", () => {
  const partial = without(ENDING, "5H");
  assert.deepEqual(readBoard(writeBoard(partial)), partial);
  assert.equal(readBoard("KKKJ.--------.JSQS.KS......"), undefined);
});

test("setting up moves a card, keeps a foundation in order, and says what is left", () => {
  const moved = /** @type {any} */ (withCard(ENDING, "KS", "1", 1));
  assert.deepEqual(moved.columns.slice(0, 2), [["JS", "KS", "QS"], []]);
  assert.match(String(withCard(ENDING, "KS", "h")), /cannot be home while the Jack of spades is in column 1/);
  assert.equal(whatIsWrong(without(ENDING, "QH")), "Still to be placed: the Queen of hearts and the King of hearts.");
  const dealt = { ...DEAL, foundations: { ...DEAL.foundations, H: 1 } };
  assert.deepEqual(withRestHome(without(DEAL, "AH")), { ...dealt, columns: without(DEAL, "AH").columns });
  assert.deepEqual([withRestHome(without(DEAL, "2H")), withRestHome(EMPTY)], [undefined, undefined]);
});
