/** The end of a game: the celebration, and the dialog with what changed and the next game. */

/** @import {Controller} from "../play/controller.js" */
/** @import {State} from "../play/protocol.js" */
/** @import {Standing} from "./news.js" */
/** @import {Table} from "./table.js" */
import { animateWin } from "../board/animations.js";
import { linkTo, send } from "../clipboard.js";
import { bindActions, byId, create, prefersReducedMotion, selectAll, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { gettext } from "../i18n.js";
import { cardsHome } from "../rules/position.js";
import { apiGet, tryFetch } from "../site.js";
import { mayBePerfect, newsOf } from "./news.js";
import { followPlace } from "./next-deal.js";

// The cards get the table to themselves for this long. "Show result" cuts it short.
const CELEBRATION_MS = 1800;
// A numbered deal is proved only once it has been won, so a perfect game can take a while to be known.
const PROOF_WAITS_MS = [2000, 2000, 4000, 8000, 15000, 30000, 60000];
/** @type {Record<string, string>} */
const HEADINGS = { resigned: gettext("Not this time"), expired: gettext("Time ran out") };
/** @type {Record<string, string>} */
const UNRANKED_BECAUSE = {
  guest: gettext("Only games started while signed in are ranked."),
  assisted: gettext("The solver helped, so this game is not ranked."),
  late: gettext("The daily had closed, so this game is not ranked."),
  offline: gettext("It was dealt offline, so this game is not ranked."),
  bot: gettext("A program played in this game, so it is not ranked."),
  clock: gettext("The server's clock went wrong, so this game is not ranked."),
  relaxed: gettext("A relaxed game has no clock and no rank."),
  voided: gettext("This result was voided, so it is not ranked."),
};

/**
 * Presents the result of a game that one person has played.
 * @param {Table} table
 */
export function presentResult(table) {
  const { controller } = table;
  const dialog = byId("result-dialog", HTMLDialogElement);
  /** @type {Standing | null} */
  let standing = null;
  const offerNextDeal = followPlace(table);
  const proofWaits = [...PROOF_WAITS_MS];

  function fill() {
    showEnding(controller);
    // A game that is sent while the dialog is open gains a review, which must not displace a button.
    if (!dialog.open) chooseNextAction(controller);
    if (!dialog.open) offerNextDeal();
    showNews(table, standing);
    if (controller.isLocal) return;
    readStanding();
    showProgress(controller.state);
  }

  /** Fetches and shows what only the server knows: par, ranks, personal bests and the daily streak. */
  async function readStanding() {
    const { state } = controller;
    const before = standing;
    standing = (await apiGet(`games/${state.id}/standing`)) ?? standing;
    const isRankedWin = state.ranked && state.status === "won";
    if (isRankedWin) showRanks(standing);
    if (!standing) return null;
    const { par, par_at_least, perfect } = standing;
    if (mayBePerfect(state, standing) && proofWaits.length) setTimeout(readStanding, proofWaits.shift());
    if (perfect && before && !before.perfect) showProgress(state);
    showPar(par, par_at_least);
    showNews(table, standing);
    showDaily(standing, state.daily, readStanding);
    return standing;
  }

  controller.confirmed.listen(() => byId("result-waiting", HTMLElement).hidden || fill());
  const more = byId("result-more", HTMLDetailsElement);
  more.addEventListener("toggle", () => more.open && more.scrollIntoView({ block: "nearest" }));
  const challenge = document.getElementById("copy-challenge");
  challenge?.addEventListener("click", async () => {
    setText("challenge-note", await send(linkTo(challenge.dataset.path ?? "")));
  });
  openResultAtEnd(table, fill);
}

/**
 * Opens the result dialog when the game ends, after the animation of a win. `fill` is called first.
 * @type {(table: Table, fill: () => void) => void}
 */
export function openResultAtEnd({ controller, board }, fill) {
  const dialog = byId("result-dialog", HTMLDialogElement);
  let presented = controller.hasEnded;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let openingTimer;

  function show() {
    clearTimeout(openingTimer);
    for (const other of document.querySelectorAll("dialog")) if (other !== dialog) other.close();
    if (!dialog.open) dialog.showModal();
  }

  function open() {
    fill();
    show();
  }

  // The dialog waits for the server to confirm the end, and for the last card to start moving.
  function presentOnce() {
    if (presented || !controller.hasEnded || board.element.ariaBusy === "true") return;
    presented = true;
    if (controller.game.status !== "won" || prefersReducedMotion()) return open();
    fill(); // so that the news is there by the time that it opens
    animateWin(board);
    openingTimer = setTimeout(show, CELEBRATION_MS);
  }

  controller.confirmed.listen(presentOnce);
  board.caughtUp.listen(presentOnce);
  bindActions({ result: open });
  if (presented) open();
}

/**
 * Returns the game's last state: the server's, or this device's for a game that it has yet to send.
 * @type {(controller: Controller) => State}
 */
function finalState({ state, game: { status, moves, undos }, isLocal, elapsedMs }) {
  return isLocal ? { ...state, status, moves, undos, elapsed_ms: elapsedMs } : state;
}

/**
 * Fills the dialog's heading and figures, and shows the parts that suit this ending.
 * @param {Controller} controller
 */
function showEnding(controller) {
  const state = finalState(controller);
  const isWon = state.status === "won";
  const reason = isWon ? state.unranked_reason : null;
  // A win's heading is the mode's to choose. Its panel may change that, or give one for any end.
  const { won, any } = byId("result-heading", HTMLElement).dataset;
  setText("result-heading", any ?? (isWon ? won : HEADINGS[state.status]) ?? gettext("Game over"));
  for (const part of selectAll("[data-outcome]")) part.hidden = part.dataset.outcome !== (isWon ? "won" : "lost");
  byId("result-waiting", HTMLElement).hidden = !controller.isLocal;
  document.getElementById("result-sign-up")?.toggleAttribute("hidden", reason !== "guest");

  showFigure("result-time", state.relaxed ? null : formatDuration(state.elapsed_ms));
  showFigure("result-moves", state.moves);
  showFigure("result-undos", state.undo_allowed ? state.undos : null);
  if (state.par) showPar(state.par, state.par_proved ? state.par : null);
  const { byTerms = "" } = byId("result-unranked", HTMLElement).dataset;
  setText("result-unranked", reason ? (UNRANKED_BECAUSE[reason] ?? byTerms) : "");
  Object.assign(byId("result-review", HTMLElement), { hidden: controller.isLocal, href: reviewOf(state) });
  const isAChallenge = isWon && !state.relaxed && state.elapsed_ms > 0 && reason !== "voided" && reason !== "offline";
  document.getElementById("challenge")?.toggleAttribute("hidden", !isAChallenge);
}

/** @param {State} state */
const reviewOf = ({ id }) => `/analysis/?game=${id}`;

/**
 * Puts the review ahead of the next game, after a loss that has moves to review.
 * @param {Controller} controller
 */
function chooseNextAction({ state, isLocal }) {
  const link = document.getElementById("what-went-wrong");
  if (!link || isLocal || state.status === "won" || !state.moves) return;
  Object.assign(link, { hidden: false, href: reviewOf(state) });
  for (const next of selectAll("#what-went-wrong ~ .primary")) next.classList.remove("primary");
}

/** @type {(table: Table, standing: Standing | null) => void} */
function showNews({ controller, preferences }, standing) {
  const element = byId("result-news", HTMLElement);
  const ending = {
    state: finalState(controller),
    cardsHome: cardsHome(controller.game.position),
    preferences: preferences.values,
    hasRivals: "rivals" in element.dataset,
    hasSummary: "summary" in element.dataset,
  };
  const news = newsOf(ending, standing);
  // A screen reader would read the same news again.
  if (news.join("") !== element.textContent) element.replaceChildren(...news.map((text) => create("p", {}, text)));
}

/**
 * Fetches and shows the parts of the dialog that the server renders, such as the player's own figures.
 * @param {State} state
 */
export async function showProgress({ id }) {
  const response = await tryFetch(`/games/${id}/progress/`);
  const html = response?.ok ? await response.text().catch(() => "") : "";
  for (const part of [...document.createRange().createContextualFragment(html).children]) {
    document.getElementById(part.id)?.replaceWith(part);
  }
}

/**
 * Shows one of the figures with its name, or neither if it has no value.
 * @type {(id: string, value: string | number | null) => void}
 */
function showFigure(id, value) {
  setText(id, value ?? "");
  byId(id, HTMLElement).parentElement?.toggleAttribute("hidden", value === null);
}

/**
 * Shows par, with what is proved of it.
 * @type {(par: number | null, atLeast: number | null) => void}
 */
function showPar(par, atLeast) {
  showFigure("result-par", par && atLeast ? parInWords(par, atLeast) : par);
  byId("about-par", HTMLElement).hidden = par === null;
}

/** @type {(par: number, least: number) => string} */
function parInWords(par, least) {
  // Translators: Par, when no win can be shorter.
  if (par === least) return gettext("{par}, proved", { par });
  // Translators: Par, when the shortest win is known to lie between two numbers of moves.
  if (par - least === 1) return gettext("{at_least} or {par}", { at_least: least, par });
  return gettext("{at_least} to {par}", { at_least: least, par });
}

/** @param {Standing | null} standing */
function showRanks(standing) {
  setText("result-unranked", standing ? "" : gettext("Your ranks could not be loaded just now."));
  for (const by of /** @type {const} */ (["time", "moves"])) {
    const place = standing?.[by];
    // Translators: A place on a leaderboard, among {total} players.
    const words = place ? gettext("#{rank} of {total}", place) : null;
    showFigure(`result-${by}-rank`, words);
  }
}

/**
 * Shows a daily's buttons: to share it, and to catch up.
 * @type {(standing: Standing, date: string | null, readAgain: () => Promise<Standing | null>) => void}
 */
function showDaily({ daily }, date, readAgain) {
  if (!daily) return;
  const { mark, can_be_caught_up, share, to_catch_up } = daily;
  const mayTryAgain = !mark && can_be_caught_up;
  const day = mayTryAgain ? date : to_catch_up;
  // Translators: "It" is the daily.
  const label = mayTryAgain ? gettext("Try it again") : gettext("Catch up on a missed daily");
  Object.assign(byId("catch-up", HTMLElement), { hidden: !day, href: `/daily/${day}/`, textContent: label });
  /** @param {string | null} words */
  const sendWithLink = (words) => send(`${words}\n${linkTo(`/daily/${date}/`)}`);
  // It sends at once, since Safari allows that only during the tap. A copy is made again if a rank has changed.
  async function onclick() {
    const [outcome, fresh] = await Promise.all([sendWithLink(share), readAgain()]);
    const words = fresh?.daily?.share ?? share;
    setText("result-shared", outcome && words !== share ? await sendWithLink(words) : outcome);
  }
  Object.assign(byId("share-daily", HTMLElement), { hidden: !share, onclick });
}
