/** The review: fetched when asked for, and wired to the playback. */

/** @import {listMoves} from "./move-list.js" */
/** @import {Playback} from "./playback.js" */
/** @import {Frame} from "./timeline.js" */
import { bindActions, buttonsFor, byId, setText } from "../dom.js";
import { readMarks } from "./marks.js";
import { awaitReview, whyNoReview } from "./reviewing.js";

/**
 * @typedef {object} Replay
 * @property {Playback} playback
 * @property {Frame[]} line The final one.
 * @property {(move: number, line?: string) => void} show
 * @property {ReturnType<typeof listMoves>} markMoves
 */

/** @param {Replay} replay */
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

/** @type {(url: string, into: HTMLElement) => Promise<void>} */
async function fetchReview(url, into) {
  const [progress, [button]] = [byId("review-progress", HTMLProgressElement), buttonsFor("review")];
  [button.hidden, progress.hidden] = [true, false];
  setText("review-note", "Reviewing…");
  const response = await awaitReview(url, ({ done, total }) => Object.assign(progress, { max: total, value: done }));
  if (response?.ok) {
    into.innerHTML = await response.text(); // Rendered, and escaped, by the server.
    byId("review-start", HTMLElement).hidden = true;
    return;
  }
  setText("review-note", await whyNoReview(response));
  [button.hidden, progress.hidden] = [false, true];
}
