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
 * A finding's `data-after` is a move of the final line. It is about the `data-length` moves that
 * follow, or about the last move of `data-undone`, a line from there.
 * @type {(findings: HTMLElement, line: Frame[]) => (frame: Frame) => Mark | undefined}
 */
export function readMarks(findings, line) {
  const marked = [...findings.querySelectorAll("[data-after]")].flatMap((finding) => {
    if (!(finding instanceof HTMLElement)) return [];
    const { after, length = 1, undone, tone = "", words = "" } = finding.dataset;
    const mark = { sign: finding.querySelector(".sign")?.textContent ?? "", tone, words, finding };
    const first = Number(after) + 1;
    const frames = undone
      ? framesAfter(line[first - 1], undone.split(" ")).slice(-1)
      : line.slice(first, first + Number(length));
    return frames.map((frame) => ({ frame, mark }));
  });
  return ({ moves, label, position }) =>
    marked.find(({ frame }) => frame.moves === moves && frame.label === label && samePosition(frame.position, position))
      ?.mark;
}
