/** The end of a game: the celebration, and the dialog with the score and the ranks. */

/** @import {Board} from "../board/board.js" */
/** @import {Controller} from "../play/controller.js" */
/** @import {State} from "../play/protocol.js" */
import { animateWin } from "../board/animations.js";
import { copy, linkTo } from "../clipboard.js";
import { bindActions, byId, prefersReducedMotion, selectAll, setText } from "../dom.js";
import { capitalised, counted, formatDuration } from "../format.js";
import { apiGet } from "../site.js";

/** @typedef {{rank: number, total: number} | null} Place */
/**
 * @typedef {object} Standing
 * @property {number | null} par
 * @property {Place} time
 * @property {Place} moves
 * @property {string[]} personal_bests
 * @property {OnDaily | null} daily
 */
/**
 * @typedef {object} OnDaily
 * @property {"won" | "caught-up" | "won-later" | null} mark
 * @property {boolean} can_be_caught_up
 * @property {number} streak
 * @property {string | null} share
 * @property {string | null} to_catch_up
 */

// The cards get the table to themselves for this long. "Show result" cuts it short.
const CELEBRATION_MS = 1800;
/** @type {Record<string, string>} */
const HEADINGS = { resigned: "You gave up", expired: "Time ran out" };
/** @type {Record<string, string>} */
const UNRANKED_BECAUSE = {
  guest: "Only games started while signed in are ranked.",
  assisted: "The solver helped, so this game is not ranked.",
  late: "The daily had closed, so this game is not ranked.",
  offline: "It was dealt offline, so this game is not ranked.",
  bot: "A program played in this game, so it is not ranked.",
  clock: "The server's clock went wrong, so this game is not ranked.",
  voided: "This result was voided, so it is not ranked.",
};
/** @type {Record<string, string>} */
const BESTS = {
  time: "your fastest win",
  moves: "your fewest moves",
  time_on_deal: "your fastest on this deal",
  moves_on_deal: "your fewest moves on this deal",
};

/**
 * Opens the result dialog when the game ends, after the animation of a win.
 * @param {{controller: Controller, board: Board}} table
 */
export function presentResult({ controller, board }) {
  const dialog = byId("result-dialog", HTMLDialogElement);
  let presented = controller.hasEnded;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let openingTimer;

  function open() {
    clearTimeout(openingTimer);
    for (const other of document.querySelectorAll("dialog")) if (other !== dialog) other.close();
    fill();
    if (!dialog.open) dialog.showModal();
  }

  function fill() {
    const { state, game, isLocal, elapsedMs } = controller;
    const { status, moves, undos } = game;
    showScore(isLocal ? { ...state, status, moves, undos, elapsed_ms: elapsedMs } : state);
    byId("result-waiting", HTMLElement).hidden = !isLocal;
    const review = document.getElementById("stored-review");
    if (review) Object.assign(review, { hidden: isLocal, href: `/games/${state.id}/replay/#review` });
    if (!isLocal) showStanding(state);
  }

  // The dialog waits for the server to confirm the end, and for the last card to start moving.
  function presentOnce() {
    if (presented || !controller.hasEnded || board.element.ariaBusy === "true") return;
    presented = true;
    if (controller.game.status !== "won" || prefersReducedMotion()) return open();
    animateWin(board);
    openingTimer = setTimeout(open, CELEBRATION_MS);
  }

  controller.confirmed.listen(presentOnce);
  controller.confirmed.listen(() => dialog.open && !byId("result-waiting", HTMLElement).hidden && fill());
  board.caughtUp.listen(presentOnce);
  bindActions({ result: open });
  const challenge = document.getElementById("copy-challenge");
  challenge?.addEventListener("click", async () => {
    setText("challenge-note", await copy(linkTo(challenge.dataset.path ?? "")));
  });
  if (presented) open();
}

/**
 * Fills the dialog's heading, time and moves, and shows the parts that suit this ending.
 * @param {State} state
 */
function showScore(state) {
  const reason = state.status === "won" ? state.unranked_reason : null;
  // A win's heading is the mode's to choose. Its panel may change that, or give one for any end.
  const { won, any } = byId("result-heading", HTMLElement).dataset;
  setText("result-heading", any ?? (state.status === "won" ? won : HEADINGS[state.status]) ?? "Game over");
  setText("result-time", formatDuration(state.elapsed_ms));
  setText("result-moves", state.moves);
  const { byTerms = "" } = byId("result-unranked", HTMLElement).dataset;
  setText("result-unranked", reason ? (UNRANKED_BECAUSE[reason] ?? byTerms) : "");
  document.getElementById("result-sign-up")?.toggleAttribute("hidden", reason !== "guest");
  const isAChallenge = state.status === "won" && state.elapsed_ms > 0 && reason !== "voided" && reason !== "offline";
  document.getElementById("challenge")?.toggleAttribute("hidden", !isAChallenge);
  // A mode's own parts, for a game that is won or is not.
  const outcome = state.status === "won" ? "won" : "lost";
  for (const part of selectAll("[data-outcome]")) part.hidden = part.dataset.outcome !== outcome;
  showPar(state, state.par);
}

/** @type {(state: State, par: number | null) => void} */
function showPar({ status, moves, undos, undo_allowed }, par) {
  setText("result-par", par ?? "");
  for (const part of selectAll("[data-par]")) part.hidden = par === null;
  const margin = par !== null && describeMargin(moves - par);
  const undone = undo_allowed && `with ${undos ? counted(undos, "undo") : "no undos"}`;
  const summary = [margin, undone].filter(Boolean).join(", ");
  setText("result-summary", status === "won" && summary ? `${capitalised(summary)}.` : "");
}

/** @param {number} overPar */
function describeMargin(overPar) {
  if (overPar === 0) return "Level with par";
  return `${counted(Math.abs(overPar), "move")} ${overPar > 0 ? "over" : "under"} par`;
}

/**
 * Fetches and shows what only the server knows: par, ranks, personal bests and the daily streak.
 * @type {(state: State) => Promise<Standing | null>}
 */
async function showStanding(state) {
  /** @type {Standing | null} */
  const standing = await apiGet(`games/${state.id}/standing`);
  if (!standing) {
    if (state.ranked && state.status === "won") setText("result-unranked", "Your ranks could not be loaded just now.");
    return null;
  }
  showPar(state, standing.par);
  showPersonalBests(standing, state.variant);
  showDaily(standing, state.daily, () => showStanding(state));
  if (state.status === "won" && state.ranked) showRanks(standing);
  return standing;
}

/** @param {Standing} standing */
function showRanks({ time, moves }) {
  if (!time || !moves) return;
  setText("result-time-rank", `#${time.rank} of ${time.total}`);
  setText("result-moves-rank", `#${moves.rank} of ${moves.total}`);
  byId("result-ranks", HTMLElement).hidden = false;
}

/** @type {(standing: Standing, variant?: string) => void} */
function showPersonalBests({ personal_bests: bests }, variant = "8x4") {
  const where = variant === "8x4" ? "" : ` in ${variant}`;
  const beaten = bests.flatMap((best) => BESTS[best] ?? []).join(", and ");
  const { first } = byId("result-best", HTMLElement).dataset;
  const text = bests.includes("first_win") ? `${first}${where}!` : beaten && `Personal best${where}: ${beaten}.`;
  setText("result-best", text);
}

/**
 * Shows what a daily did for the player's streak, with the buttons to share it and to catch up.
 * @type {(standing: Standing, date: string | null, readAgain: () => Promise<Standing | null>) => void}
 */
function showDaily({ daily }, date, readAgain) {
  if (!daily) return;
  const { mark, can_be_caught_up, streak, share, to_catch_up } = daily;
  const days = streak ? `${streak}-day streak` : "";
  const chance = can_be_caught_up ? "Win it from its first move, and it still counts for your streak." : "";
  const byMark = {
    won: days,
    "caught-up": `Caught up. ${days}`,
    "won-later": "Marked on your calendar, too late for a streak.",
  };
  setText("result-streak", mark ? byMark[mark] : chance);
  const [label, day] = !mark && chance ? ["Try it again", date] : ["Catch up on a missed daily", to_catch_up];
  Object.assign(byId("catch-up", HTMLElement), { hidden: !day, href: `/daily/${day}/`, textContent: label });
  byId("result-daily", HTMLElement).hidden = !mark && !chance;
  /** @param {string | null} words */
  function copyWithLink(words) {
    const text = `${words}\n${linkTo(`/daily/${date}/`)}`;
    return copy(text, `Copied:\n${text}`);
  }
  // It copies at once, since Safari allows that only during the tap, and again if a rank has changed.
  async function onclick() {
    const [outcome, fresh] = await Promise.all([copyWithLink(share), readAgain()]);
    const words = fresh?.daily?.share ?? share;
    setText("result-shared", words === share ? outcome : await copyWithLink(words));
  }
  Object.assign(byId("share-daily", HTMLElement), { hidden: !share, onclick });
}
