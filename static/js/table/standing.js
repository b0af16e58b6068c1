/** What the server adds to a result: the ranks, a personal best, and the daily streak. */

import { copy } from "../clipboard.js";
import { byId, setText } from "../dom.js";

/** @typedef {{rank: number, total: number} | null} Place */
/**
 * @typedef {object} Standing
 * @property {number | null} par
 * @property {Place} time
 * @property {Place} moves
 * @property {string[]} personal_bests
 * @property {{mark: string | null, can_be_caught_up: boolean, streak: number, share: string | null} | null} daily
 */

/** @type {Record<string, string>} */
const BESTS = {
  time: "your fastest win",
  moves: "your fewest moves",
  time_on_deal: "your fastest on this deal",
  moves_on_deal: "your fewest moves on this deal",
};
/** @type {Record<string, string>} */
const MARKS = { "caught-up": "Caught up. ", "won-later": "Marked on your calendar. " };

/** @param {Standing} standing */
export function showRanks({ time, moves }) {
  if (!time || !moves) return;
  setText("result-time-rank", `#${time.rank} of ${time.total}`);
  setText("result-moves-rank", `#${moves.rank} of ${moves.total}`);
  byId("result-ranks", HTMLElement).hidden = false;
}

/** @type {(standing: Standing, variant?: string) => void} */
export function showPersonalBests({ personal_bests: bests }, variant = "8x4") {
  const where = variant === "8x4" ? "" : ` in ${variant}`;
  const beaten = bests.flatMap((best) => BESTS[best] ?? []).join(", and ");
  setText("result-best", bests.includes("first_win") ? `Your first win${where}!` : beaten && `Personal best${where}: ${beaten}.`);
}

/** @type {(standing: Standing, date: string | null) => void} */
export function showDaily({ daily }, date) {
  if (!daily || !(daily.mark || daily.can_be_caught_up)) return;
  const { mark, streak, share } = daily;
  const chance = "Win it for practice within 24 hours of its close, and it still counts for your streak.";
  setText("result-streak", mark ? (MARKS[mark] ?? "") + (streak ? `${streak}-day streak` : "") : chance);
  byId("result-daily", HTMLElement).hidden = false;
  const text = `${share}\n${location.origin}/daily/${date}/`;
  const onclick = async () => setText("result-shared", await copy(text, `Copied:\n${text}`));
  Object.assign(byId("share-daily", HTMLElement), { hidden: !share, onclick });
}
