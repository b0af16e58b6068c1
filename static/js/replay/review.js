/** The review: fetched when asked for, and wired to the playback. */

/** @import {listMoves} from "./move-list.js" */
/** @import {Playback} from "./playback.js" */
/** @import {Frame} from "./timeline.js" */
import { bindActions, buttonsFor, byId, selectAll, setText } from "../dom.js";
import { samePosition } from "../rules/position.js";
import { framesAfter } from "./timeline.js";

/**
 * @typedef {object} Replay
 * @property {Playback} playback
 * @property {Frame[]} line The final one.
 * @property {(move: number, line?: string) => void} show
 * @property {ReturnType<typeof listMoves>} markMoves
 */

/**
 * @typedef {object} Mark
 * @property {string} sign As chess writes it: "??", "?" or "!".
 * @property {string} tone
 * @property {string} words
 * @property {HTMLElement} finding
 */

/**
 * Loads the review when it is asked for or is ready, and links its findings to the playback.
 * @param {Replay} replay
 */
export function offerReview({ playback, line, show, markMoves }) {
  const section = document.getElementById("review");
  if (!section) return;
  const findings = byId("review-findings", HTMLElement);
  const [url, length] = [String(section.dataset.url), line.length - 1];

  async function load() {
    await fetchReview(url, findings);
    markMoves(readMarks(findings, line));
    moveCursor();
  }

  function moveCursor() {
    const [plot, cursor] = [".plot", ".cursor"].map((part) => findings.querySelector(part));
    if (!(plot instanceof SVGRectElement) || !cursor) return;
    const x = plot.x.baseVal.value + (plot.width.baseVal.value * playback.frame.moves) / length;
    cursor.setAttribute("transform", `translate(${x})`);
    cursor.setAttribute("visibility", playback.frame.moves > length ? "hidden" : "visible");
  }

  findings.addEventListener("click", ({ target, clientX }) => {
    if (!(target instanceof Element)) return;
    const button = target.closest("[data-move]");
    if (button instanceof HTMLElement) show(Number(button.dataset.move), button.dataset.line);
    if (target.matches(".plot")) {
      const { left, width } = target.getBoundingClientRect();
      show(Math.round(((clientX - left) / width) * length));
    }
  });
  playback.changed.listen(moveCursor);
  const loadAndShow = () => load().then(() => section.scrollIntoView());
  bindActions({ review: loadAndShow });
  if (location.hash === "#review") loadAndShow();
  else if ("ready" in section.dataset) load();
}

/**
 * Fetches the review's HTML into an element, showing its progress meanwhile.
 * @type {(url: string, into: HTMLElement) => Promise<void>}
 */
async function fetchReview(url, into) {
  const [progress, [button]] = [byId("review-progress", HTMLProgressElement), buttonsFor("review")];
  button.hidden = true;
  progress.hidden = false;
  setText("review-note", "Reviewing…");
  const response = await awaitReview(url, ({ done, total }) => Object.assign(progress, { max: total, value: done }));
  if (response?.ok) {
    into.innerHTML = await response.text(); // Rendered, and escaped, by the server.
    byId("review-start", HTMLElement).hidden = true;
    return;
  }
  setText("review-note", await whyNoReview(response));
  button.hidden = false;
  progress.hidden = true;
}

/**
 * Requests a review until the server has finished it. Returns the last response, or null if there was none.
 * @type {(url: string, onProgress?: (progress: {done: number, total: number}) => void) => Promise<Response | null>}
 */
export async function awaitReview(url, onProgress) {
  for (;;) {
    const response = await fetch(url).catch(() => null);
    if (response?.status !== 202) return response;
    onProgress?.(await response.json());
  }
}

/**
 * Returns the sentence that explains a failed request for a review.
 * @param {Response | null} response
 */
export const whyNoReview = async (response) =>
  (await response?.json().catch(() => null))?.message ?? "The review could not be loaded. Try again.";

/**
 * Reads the review's findings, and returns a function that gives a frame's mark.
 * A finding is about the moves of the final line that `data-marks` lists, or about the last move of
 * `data-undone`, a line that left it at the move `data-after`.
 * @type {(findings: HTMLElement, line: Frame[]) => (frame: Frame) => Mark | undefined}
 */
function readMarks(findings, line) {
  const marked = [...selectAll("[data-marks], [data-undone]", findings)].flatMap((finding) => {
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
