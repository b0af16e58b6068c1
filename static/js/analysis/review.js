/** The review: fetched when asked for, and wired to the playback. */

/** @import {arrowsOn} from "./arrows.js" */
/** @import {Finding} from "./findings.js" */
/** @import {listMoves} from "./move-list.js" */
/** @import {Playback} from "./playback.js" */
/** @import {Frame} from "./timeline.js" */
import { bindActions, buttonsFor, byId, selectAll, setText } from "../dom.js";
import { readFinding, sameMoment } from "./findings.js";

/**
 * @typedef {object} Replay
 * @property {Playback} playback
 * @property {Frame[]} line The final one.
 * @property {(move: number, variation?: string[]) => void} show
 * @property {ReturnType<typeof listMoves>} markMoves
 * @property {ReturnType<typeof arrowsOn>} markCards
 */

/**
 * Loads the review when it is asked for or is ready, and links its findings to the playback.
 * @param {Replay} replay
 */
export function offerReview({ playback, line, show, markMoves, markCards }) {
  const section = document.getElementById("review");
  if (!section) return;
  const panel = byId("review-findings", HTMLElement);
  const [url, length] = [String(section.dataset.url), line.length - 1];
  /** @type {Finding[]} */
  let findings = [];
  /** @type {Finding | undefined} Two may be about one position, and then the board shows this one. */
  let chosen;
  /** @type {Finding | undefined} */
  let onShow;
  let mayMoveBoard = false;

  /** @param {boolean} opensAtFirst Whether to go to the first finding, if the player has not moved on by then. */
  async function load(opensAtFirst) {
    mayMoveBoard = opensAtFirst;
    await fetchReview(url, panel);
    findings = [...selectAll("[data-after]", panel)].map((element) => readFinding(element, line));
    markMoves(findingOn);
    if (mayMoveBoard && findings[0]?.element.parentElement === panel) goTo(findings[0]);
    follow();
  }

  /**
   * Returns the element of the finding that is about a frame's move.
   * @param {Frame} frame
   */
  const findingOn = (frame) =>
    findings.find(({ marked }) => marked.some((other) => other.label === frame.label && sameMoment(other, frame)))
      ?.element;

  /** @type {(finding: Finding, onward?: string[]) => void} */
  function goTo(finding, onward = []) {
    chosen = finding;
    show(finding.after, [...finding.lead, ...onward]);
    playback.seek(finding.before.moves);
    if (onward.length) playback.toggle();
  }

  /**
   * Goes to a finding; from there, marks its better move; and after that, plays its better line.
   * @param {Finding} finding
   */
  function showMore(finding) {
    const { choice, better, element } = finding;
    if (finding !== onShow || !choice || !better.length) return goTo(finding);
    if (choice.better) return goTo(finding, better);
    finding.choice = { ...choice, better: better[0] };
    element.querySelector(".better")?.removeAttribute("hidden");
    follow();
  }

  /** Marks the cards whenever the replay rests just before a mistake. */
  function follow() {
    const here = findings.filter(({ choice, before }) => choice && sameMoment(before, playback.frame));
    onShow = playback.playing ? undefined : (here.find((finding) => finding === chosen) ?? here[0]);
    markCards(onShow?.choice);
    if (onShow) setText("caption", `Before move ${onShow.before.moves + 1}`);
    for (const finding of findings) {
      const next = finding.choice?.better ? "Watch a win" : "Show a better move";
      const label = finding === onShow && finding.better.length ? next : "Show it";
      for (const button of selectAll(".show", finding.element)) button.textContent = label;
    }
    moveCursor();
  }

  function moveCursor() {
    const [plot, cursor] = [".plot", ".cursor"].map((part) => panel.querySelector(part));
    if (!(plot instanceof SVGRectElement) || !cursor) return;
    const x = plot.x.baseVal.value + (plot.width.baseVal.value * playback.frame.moves) / length;
    cursor.setAttribute("transform", `translate(${x})`);
    cursor.setAttribute("visibility", playback.frame.moves > length ? "hidden" : "visible");
  }

  panel.addEventListener("click", ({ target, clientX }) => {
    if (!(target instanceof Element)) return;
    const move = target.closest("button")?.dataset.move;
    const finding = findings.find(({ element }) => element.contains(target));
    if (finding && target.matches(".show")) showMore(finding);
    if (move) show(Number(move));
    if (target.matches(".plot")) {
      const { left, width } = target.getBoundingClientRect();
      show(Math.round(((clientX - left) / width) * length));
    }
  });
  playback.changed.listen(() => {
    mayMoveBoard = false;
    follow();
  });
  bindActions({ review: () => load(true) });
  if (location.hash === "#review") load(!new URLSearchParams(location.search).has("move"));
  else if ("ready" in section.dataset) load(false);
}

/**
 * Fetches the review's HTML into an element, showing its progress meanwhile.
 * @type {(url: string, into: HTMLElement) => Promise<void>}
 */
async function fetchReview(url, into) {
  const [progress, [button]] = [byId("review-progress", HTMLProgressElement), buttonsFor("review")];
  button.hidden = true;
  progress.hidden = false;
  setText("review-note", "Looking at each move…");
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
