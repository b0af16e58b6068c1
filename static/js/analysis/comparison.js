/** A review's findings, read from its HTML, and which frames of the replay each is about. */

/** @import {Choice} from "./arrows.js" */
/** @import {Frame} from "./timeline.js" */
import { samePosition } from "../rules/position.js";
import { framesAfter } from "./timeline.js";

/**
 * @typedef {object} Finding
 * @property {HTMLElement} element
 * @property {number} after The move of the final line that it follows.
 * @property {string[]} lead The undone moves, if any, that lead from there to it.
 * @property {Frame} before
 * @property {Frame[]} marked The moves that it is about.
 * @property {string[]} better A win from `before`, if there is one.
 * @property {Choice | undefined} choice
 */

/**
 * Reads a finding. It is about the moves of the final line that `data-marks` lists, or about the last move of
 * `data-undone`, a line that left it at the move `data-after`.
 * @type {(element: HTMLElement, line: Frame[]) => Finding}
 */
export function readFinding(element, line) {
  const { played } = element.dataset;
  const [marks, undone, better] = ["marks", "undone", "better"].map(
    (name) => element.dataset[name]?.split(" ").filter(Boolean) ?? [],
  );
  const after = Number(element.dataset.after);
  const branch = [line[after], ...framesAfter(line[after], undone)];
  const before = branch.at(-2) ?? line[after];
  return {
    element,
    after,
    lead: undone.slice(0, -1),
    before,
    marked: undone.length ? branch.slice(-1) : marks.map((move) => line[Number(move)]),
    better,
    choice: played ? { position: before.position, played } : undefined,
  };
}

/**
 * Returns whether two frames, perhaps of different timelines, show the same moment.
 * @type {(one: Frame, other: Frame) => boolean}
 */
export const sameMoment = (one, other) => one.moves === other.moves && samePosition(one.position, other.position);
