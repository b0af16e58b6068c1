/** A finished game's review, in the panel: its findings as places in the study, and its graph. */

/** @import {Study} from "./study.js" */
import { buttonsFor, byId, selectAll, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { awaitReview, whyNoReview } from "../replay/fetch-review.js";
import { compare } from "./comparison.js";

/**
 * @typedef {object} Finding
 * @property {HTMLElement} element
 * @property {string[]} before The moves that lead to it.
 * @property {string[][]} marked The moves that lead to the end of each that it is about.
 * @property {string[]} better A win from `before`, if there is one.
 * @property {string} [played] The mistake.
 * @property {boolean} [isTold] Whether its better move has been asked for. Until then a retry has a point.
 */

export class Review {
  #study;
  #played;
  #panel = byId("review-findings", HTMLElement);
  /** @type {Finding[]} */
  #findings = [];
  /** @type {Finding | undefined} Two may be about one position, and then the board shows this one. */
  #chosen;

  /**
   * @param {Study} study
   * @param {string[]} played The game's final line.
   */
  constructor(study, played) {
    this.#study = study;
    this.#played = played;
    this.#panel.addEventListener("click", (event) => this.#follow(event));
    study.changed.listen(() => this.#render());
  }

  /** Returns the mistake that was made in the position on show, for its arrows. */
  get choice() {
    const finding = this.#onShow;
    if (!finding) return undefined;
    const { played, better, isTold, element } = finding;
    const { position } = this.#study.current;
    return { position, played, better: isTold ? better[0] : undefined, tone: element.dataset.tone };
  }

  /** Returns the better moves that have not been asked for. */
  get untold() {
    const hidden = this.#findings.filter(({ better, isTold }) => better.length && !isTold);
    return hidden.map(({ before, better }) => this.#study.find([...before, better[0]]));
  }

  /** Returns the element of the finding that is about each marked move. */
  get marks() {
    return new Map(
      this.#findings.toReversed().flatMap(({ marked, element }) =>
        marked.map((moves) => /** @type {const} */ ([this.#study.find(moves), element])),
      ),
    );
  }

  /**
   * Fetches the review. Unless the address has moves, the better lines become branches. Unless it has a place,
   * or the player has moved on by then, the board goes to the first finding.
   * @param {URLSearchParams} opened The query that the page was opened with.
   */
  async load(opened) {
    const study = this.#study;
    const { current } = study;
    if (!(await fetchInto(this.#panel))) return;
    this.#findings = [...selectAll("[data-after]", this.#panel)].map((element) => readFinding(element, this.#played));
    if (!opened.has("moves")) {
      const ofTheGame = this.#findings.filter(({ better, element }) => better.length && !element.dataset.undone);
      for (const { before, better } of ofTheGame) study.add(study.root, [...before, ...better]);
    }
    const [first] = this.#findings;
    const isInSight = first?.element.parentElement === this.#panel;
    if (isInSight && !opened.has("at") && study.current === current) this.#goTo(first);
    study.redraw();
  }

  get #onShow() {
    const study = this.#study;
    const here = this.#findings.filter(({ played, before }) => played && study.find(before) === study.current);
    return here.find((finding) => finding === this.#chosen) ?? here[0];
  }

  /**
   * Goes to just before a finding, on the line that has its mistake.
   * @param {Finding} finding
   */
  #goTo(finding) {
    this.#chosen = finding;
    const { before, played } = finding;
    this.#study.goAlong(played ? [...before, played] : before, before.length);
  }

  /**
   * Goes to a finding; from there, marks its better move; and after that, goes into its better line.
   * @param {Finding} finding
   */
  #showMore(finding) {
    const { before, better, element } = finding;
    if (finding !== this.#onShow || !better.length) return this.#goTo(finding);
    if (finding.isTold) return this.#study.goAlong([...before, ...better], before.length + 1);
    finding.isTold = true;
    element.querySelector(".better")?.removeAttribute("hidden");
    this.#study.redraw();
  }

  /** @param {MouseEvent} event */
  #follow({ target, clientX }) {
    if (!(target instanceof Element)) return;
    const played = this.#played;
    const move = target.closest("button")?.dataset.move;
    const finding = this.#findings.find(({ element }) => element.contains(target));
    const comparison = target.closest(".comparison:not([open]) > summary")?.parentElement;
    if (finding && target.matches(".show")) this.#showMore(finding);
    if (move) this.#study.goAlong(played, Number(move));
    if (comparison?.dataset.shared) compare(comparison, this.#study, played);
    if (target.matches(".plot")) {
      const { left, width } = target.getBoundingClientRect();
      this.#study.goAlong(played, Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * played.length));
    }
  }

  #render() {
    const onShow = this.#onShow;
    for (const finding of this.#findings) {
      const next = finding.isTold ? gettext("Follow that line") : gettext("Show a better move");
      const label = finding === onShow && finding.better.length ? next : gettext("Show it");
      for (const button of selectAll(".show", finding.element)) button.textContent = label;
    }
    const [plot, cursor] = [".plot", ".cursor"].map((part) => this.#panel.querySelector(part));
    if (!(plot instanceof SVGRectElement) || !cursor) return;
    const { current } = this.#study;
    cursor.setAttribute("transform", `translate(${(plot.width.baseVal.value * current.moves) / this.#played.length})`);
    cursor.setAttribute("visibility", this.#study.isAlong(this.#played) ? "visible" : "hidden");
  }
}

/**
 * Reads a finding. It is about the moves of the final line that `data-marks` lists, or about the last move of
 * `data-undone`, a line that left it at the move `data-after`.
 * @type {(element: HTMLElement, line: string[]) => Finding}
 */
function readFinding(element, line) {
  const [marks, undone, better] = ["marks", "undone", "better"].map(
    (name) => element.dataset[name]?.split(" ").filter(Boolean) ?? [],
  );
  const shared = line.slice(0, Number(element.dataset.after));
  const marked = undone.length ? [[...shared, ...undone]] : marks.map((move) => line.slice(0, Number(move)));
  return { element, before: [...shared, ...undone.slice(0, -1)], marked, better, played: element.dataset.played };
}

/**
 * Fetches the review's HTML into an element, showing its progress meanwhile. Returns whether it came.
 * @param {HTMLElement} element
 */
async function fetchInto(element) {
  const [progress, [button]] = [byId("review-progress", HTMLProgressElement), buttonsFor("review")];
  [button.hidden, progress.hidden] = [true, false];
  setText("review-note", gettext("Looking at each move…"));
  const url = String(element.dataset.url);
  const response = await awaitReview(url, ({ done, total }) => Object.assign(progress, { max: total, value: done }));
  const html = response?.ok && (await response.text().catch(() => ""));
  if (html) element.innerHTML = html; // Rendered, and escaped, by the server.
  setText("review-note", html ? "" : await whyNoReview(response));
  [button.hidden, progress.hidden] = [Boolean(html), true];
  return Boolean(html);
}
