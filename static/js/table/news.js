/** What the end of a game changed for its player, in sentences, the best news first. */

/** @import {State} from "../play/protocol.js" */
import { sentences } from "../format.js";
import { gettext, ngettext } from "../i18n.js";

/** @typedef {{rank: number, total: number} | null} Place */
/**
 * @typedef {object} Standing
 * @property {number | null} par
 * @property {number | null} par_at_least
 * @property {boolean} perfect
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

/**
 * @typedef {object} Ending
 * @property {Pick<State, "status" | "variant" | "contest" | "ranked" | "unranked_reason"> & Partial<State>} state
 * @property {number} cardsHome
 * @property {{hide_clock: boolean, hide_scores: boolean}} preferences
 * @property {boolean} hasRivals Whether a player can get every card home, and yet not win.
 * @property {boolean} hasSummary Whether the way of playing has news of its own.
 */

/** @type {Record<string, string>} */
const BESTS = {
  first_win: gettext("Your first win!"),
  first_finish: gettext("Your first finished deal!"),
  // Translators: The player's fastest win.
  time: gettext("Your fastest yet!"),
  moves: gettext("Your fewest moves yet!"),
  time_on_deal: gettext("Your fastest on this deal!"),
  moves_on_deal: gettext("Your fewest moves on this deal!"),
};
/** @type {Record<string, (variant: string) => string>} */
const BESTS_IN_VARIANT = {
  // Translators: {variant} is columns by free cells, such as 8x2.
  first_win: (variant) => gettext("Your first win in {variant}!", { variant }),
  first_finish: (variant) => gettext("Your first finished deal in {variant}!", { variant }),
  time: (variant) => gettext("Your fastest yet in {variant}!", { variant }),
  moves: (variant) => gettext("Your fewest moves yet in {variant}!", { variant }),
};

/**
 * Returns at most two sentences, or one beside a mode's own. `standing` is null until the server has answered.
 * @type {(ending: Ending, standing: Standing | null) => string[]}
 */
export function newsOf(ending, standing) {
  const { state, hasSummary, hasRivals } = ending;
  if (state.unranked_reason === "voided") return hasSummary ? [] : [gettext("This result was voided.")];
  if (state.status !== "won") return hasSummary || hasRivals ? [] : afterLoss(ending, standing);
  if (!standing) return [];
  const [best, ...otherBests] = bests(ending, standing);
  const perfect = standing.perfect ? gettext("Perfect! No win of this deal is shorter.") : "";
  const waiting = mayBePerfect(state, standing) ? gettext("Checking whether any win is shorter…") : "";
  const news = [perfect || waiting, best, streak(ending, standing), goodRank(ending, standing), ...otherBests];
  return news.filter(Boolean).slice(0, hasSummary || hasRivals ? 1 : 2);
}

/**
 * Returns whether a win is at the par of a numbered deal whose proof is still to come.
 * @type {(state: Ending["state"], standing: Standing) => boolean}
 */
export function mayBePerfect({ status, deal, assisted, moves }, { par, par_at_least }) {
  return status === "won" && Boolean(deal) && !assisted && !par_at_least && moves === par;
}

/** @type {(ending: Ending, standing: Standing | null) => string[]} */
function afterLoss({ cardsHome }, standing) {
  const news = cardsHome ? [ngettext("You got {count} card home.", "You got {count} cards home.", cardsHome)] : [];
  const mayTryAgain = standing?.daily?.can_be_caught_up && !standing.daily.mark;
  return mayTryAgain ? [...news, gettext("Win it from the start, and it still counts for your daily streak.")] : news;
}

/**
 * Returns the personal bests, but none by a figure that the player hides.
 * @type {(ending: Ending, standing: Standing) => string[]}
 */
function bests({ state, preferences, hasRivals }, { personal_bests }) {
  const variant = state.variant === "8x4" ? "" : (state.variant ?? "");
  return personal_bests
    .filter((best) => !(preferences.hide_clock && best.startsWith("time")))
    .filter((best) => !(preferences.hide_scores && best.startsWith("moves")))
    .map((best) => (hasRivals && best === "first_win" ? "first_finish" : best))
    .map((best) => (variant && BESTS_IN_VARIANT[best]?.(variant)) || BESTS[best]);
}

/** @type {(ending: Ending, standing: Standing) => string} */
function streak({ state }, { daily }) {
  // Practice adds nothing to a daily that its attempt has won.
  if (!daily?.mark || (daily.mark === "won" && !state.contest)) return "";
  if (daily.mark === "won-later" || !daily.streak) return gettext("This daily is marked on your calendar.");
  const days = ngettext("Your daily streak is {count} day.", "Your daily streak is {count} days.", daily.streak);
  // Translators: The player has won a daily that they had missed, in time for their streak.
  return daily.mark === "won" ? days : sentences(gettext("Caught up."), days);
}

/**
 * Returns the player's better rank, if it is in the first third.
 * @type {(ending: Ending, standing: Standing) => string}
 */
function goodRank({ state, preferences }, { time, moves }) {
  /** @type {(place: Place, isHidden: boolean) => Place} */
  const ifGood = (place, isHidden) =>
    state.ranked && !isHidden && place && place.total > 1 && place.rank <= Math.ceil(place.total / 3) ? place : null;
  const [byTime, byMoves] = [ifGood(time, preferences.hide_clock), ifGood(moves, preferences.hide_scores)];
  if (byMoves && byMoves.rank < (byTime?.rank ?? Infinity)) {
    // Translators: A place on a leaderboard, among {total} players.
    return gettext("You are #{rank} of {total} by moves.", byMoves);
  }
  return byTime ? gettext("You are #{rank} of {total} by time.", byTime) : "";
}
