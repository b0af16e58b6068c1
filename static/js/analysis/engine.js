/** The `Engine`, which asks the site about the position on show, and joins its answers with what is known. */

/** @import {Node, Study} from "./study.js" */
import { gettext } from "../i18n.js";
import { framesAfter } from "../replay/timeline.js";
import { isWon } from "../rules/position.js";
import { formatMove, legalMoves } from "../rules/rules.js";
import { Signal } from "../signal.js";
import { pathTo } from "./study.js";

/**
 * @typedef {object} Judged A move, as the site judges it.
 * @property {string} move
 * @property {string} verdict
 * @property {number | null} length
 * @property {boolean} shortest
 * @property {string | null} line
 */
/** @typedef {{verdict: string, shortest: boolean, moves: Judged[], isComplete: boolean}} Answer */
/** @typedef {{moves: string[], shortest: boolean}} Win */
/** @typedef {Omit<Judged, "line"> & {label: string, caption: string}} Choice */
/** @typedef {{verdict: string, win?: Win, choices: Choice[], isComplete: boolean}} Outlook */
/** @typedef {{message: string, code?: string, reason?: string, url?: string, willPass: boolean}} Problem */

// After a few, one position a second is asked about, which is what the allowance of searches gives.
const BETWEEN_POSITIONS_MS = 1000;
const SAVED_UP_MS = 2000;
const NO_NEWS_MS = 300;
const RETRY_MS = 5000;

export class Engine {
  /** @type {Signal} */
  changed = new Signal();
  /** @type {Problem | undefined} Why the last request got no answer. */
  problem;
  isOn = false;
  keepsRank = true;

  #study;
  #request;
  /** @type {WeakMap<Node, Answer>} */
  #answers = new WeakMap();
  #hasAnswered = false;
  #nextTurnAt = -Infinity;
  /** @type {{node: Node, timer?: ReturnType<typeof setTimeout>} | undefined} */
  #asking;

  /**
   * @param {Study} study
   * @param {(node: Node, keepsRank: boolean) => Promise<Response | null>} request
   */
  constructor(study, request) {
    this.#study = study;
    this.#request = request;
    study.changed.listen(() => study.current !== this.#asking?.node && this.#follow());
  }

  /** Returns what is known of the position on show, unless the engine is off or the site has refused it. */
  get outlook() {
    const isAllowed = this.#hasAnswered && (this.problem?.willPass ?? true);
    return this.isOn && isAllowed ? outlookOf(this.#study, this.#answers) : undefined;
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    this.isOn = isOn;
    this.problem = undefined;
    this.#follow();
    this.changed.emit();
  }

  /** Stops asking about the last position, which stops the work on it, and turns to the one on show. */
  #follow() {
    clearTimeout(this.#asking?.timer);
    const node = this.#study.current;
    this.#asking = { node };
    if (this.#answers.get(node)?.isComplete) this.problem = undefined;
    else if (this.isOn) this.#askAfter(this.#nextTurnAt - performance.now());
  }

  /** @param {number} delay */
  #askAfter(delay) {
    const asking = this.#asking;
    if (!asking) return;
    asking.timer = setTimeout(async () => {
      const { node } = asking;
      const last = this.#answers.get(node);
      if (!last) this.#nextTurnAt = Math.max(this.#nextTurnAt, performance.now() - SAVED_UP_MS) + BETWEEN_POSITIONS_MS;
      const response = await this.#request(node, this.keepsRank);
      const body = await response?.json().catch(() => null);
      if (asking !== this.#asking) return;
      if (response?.ok && body) {
        const answer = { ...body, isComplete: response.status === 200 };
        this.#answers.set(node, answer);
        [this.problem, this.#hasAnswered] = [undefined, true];
        if (!answer.isComplete) this.#askAfter(JSON.stringify(answer) === JSON.stringify(last) ? NO_NEWS_MS : 0);
      } else {
        const willPass = !body || ["rate_limited", "unavailable"].includes(body.code);
        const message = gettext("The site cannot be reached. The engine will keep trying.");
        this.problem = { message, ...body, willPass };
        if (willPass) this.#askAfter(RETRY_MS);
      }
      this.changed.emit();
    }, delay);
  }
}

/**
 * Returns what is known of the position on show. A win that leads through it counts, so the best one never grows
 * while it is followed, and is there before the site answers.
 * @type {(study: Study, answers: Pick<WeakMap<Node, Answer>, "get">) => Outlook}
 */
export function outlookOf({ current, line }, answers) {
  /** @type {Win | undefined} */
  let win;
  let isLost = false;
  for (const node of pathTo(current)) {
    const judged = node.parent && answers.get(node.parent)?.moves.find(({ move }) => move === node.move);
    const answer = answers.get(node);
    const best = answer?.moves[0];
    isLost ||= judged?.verdict === "lost" || answer?.verdict === "lost";
    win = shortestOf([
      win?.moves[0] === node.move && { ...win, moves: win.moves.slice(1) },
      judged?.length && { moves: movesIn(judged.line), shortest: judged.shortest },
      best?.length && { moves: [best.move, ...movesIn(best.line)], shortest: Boolean(answer?.shortest) },
    ]);
  }
  const onShow = line.slice(current.moves + 1).map(({ move }) => move);
  win = shortestOf([isWon(line[line.length - 1].position) && { moves: onShow, shortest: false }, win]);

  const answer = answers.get(current);
  /** @type {(judged: Omit<Judged, "line">) => Choice} */
  const described = (judged) => ({ ...framesAfter(current, [judged.move])[0], ...judged });
  const unjudged = { verdict: isLost ? "lost" : "unknown", length: null, shortest: false };
  const listed = answer?.moves ?? legalMoves(current.position).map((move) => ({ ...unjudged, move: formatMove(move) }));
  let choices = listed.map(described);
  if (win?.moves.length) {
    const { moves, shortest } = win;
    const best = described({ move: moves[0], verdict: "winnable", length: moves.length, shortest });
    // By label, since the win may use another of the empty cells or columns.
    best.shortest ||= choices.some((same) => same.label === best.label && same.length === best.length && same.shortest);
    choices = [best, ...choices.filter(({ label }) => label !== best.label)];
  }
  const verdict = win ? "winnable" : isLost ? "lost" : "unknown";
  return { verdict, win, choices, isComplete: Boolean(answer?.isComplete) };
}

/** @param {string | null} line */
const movesIn = (line) => (line ? line.split(" ") : []);

/**
 * Returns the first of the shortest wins. It is proved if any as short is.
 * @param {(Win | false | 0 | null | undefined)[]} candidates
 */
function shortestOf(candidates) {
  const wins = candidates.flatMap((win) => win || []);
  const fewest = Math.min(...wins.map(({ moves }) => moves.length));
  const best = wins.filter(({ moves }) => moves.length === fewest);
  return best.length ? { moves: best[0].moves, shortest: best.some(({ shortest }) => shortest) } : undefined;
}
