/** The review: fetched when asked for, and wired to the playback. */

/** @import {Playback} from "./playback.js" */
import { bindActions, buttonsFor, byId, setText } from "../dom.js";
import { awaitReview, whyNoReview } from "./reviewing.js";

/**
 * @typedef {object} Replay
 * @property {Playback} playback
 * @property {number} length Of the final line.
 * @property {(move: number, line?: string) => void} show
 */

/** @param {Replay} replay */
export function offerReview({ playback, length, show }) {
  const section = document.getElementById("review");
  if (!section) return;
  const findings = byId("review-findings", HTMLElement);
  const load = () => fetchReview(String(section.dataset.url), findings).then(moveCursor);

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
