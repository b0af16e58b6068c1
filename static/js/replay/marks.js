/** Which frames a review's findings are about. */

/** @import {Frame} from "./timeline.js" */
import { samePosition } from "../rules/position.js";
import { framesAfter } from "./timeline.js";

/**
 * @typedef {object} Mark
 * @property {string} sign As chess writes it: "??", "?" or "!".
 * @property {string} tone
 * @property {string} words
 * @property {HTMLElement} finding
 */

/**
 * A finding is about the moves of the final line that `data-marks` lists, or about the last move of
 * `data-undone`, a line that left it at the move `data-after`.
 * @type {(findings: HTMLElement, line: Frame[]) => (frame: Frame) => Mark | undefined}
 */
export function readMarks(findings, line) {
  const marked = [...findings.querySelectorAll("[data-marks], [data-undone]")].flatMap((finding) => {
    if (!(finding instanceof HTMLElement)) return [];
    const { after, marks = "", undone, tone = "", words = "" } = finding.dataset;
    const mark = { sign: finding.querySelector(".sign")?.textContent ?? "", tone, words, finding };
    const frames = undone
      ? framesAfter(line[Number(after)], undone.split(" ")).slice(-1)
      : line.filter(({ moves }) => marks.split(" ").includes(String(moves)));
    return frames.map((frame) => ({ frame, mark }));
  });
  return ({ moves, label, position }) =>
    marked.find(({ frame }) => frame.moves === moves && frame.label === label && samePosition(frame.position, position))
      ?.mark;
}
