/** What the server adds to a result: the ranks, a personal best, and the daily streak. */

import { copy, linkTo } from "../clipboard.js";
import { byId, setText } from "../dom.js";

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

/** @type {Record<string, string>} */
const BESTS = {
  time: "your fastest win",
  moves: "your fewest moves",
  time_on_deal: "your fastest on this deal",
  moves_on_deal: "your fewest moves on this deal",
};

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
  const { first } = byId("result-best", HTMLElement).dataset;
  setText("result-best", bests.includes("first_win") ? `${first}${where}!` : beaten && `Personal best${where}: ${beaten}.`);
}

/** @type {(standing: Standing, date: string | null, readAgain: () => Promise<Standing | null>) => void} */
export function showDaily({ daily }, date, readAgain) {
  if (!daily) return;
  const { mark, can_be_caught_up, streak, share, to_catch_up } = daily;
  const days = streak ? `${streak}-day streak` : "";
  const chance = can_be_caught_up ? "Win it from its first move, and it still counts for your streak." : "";
  const news = { won: days, "caught-up": `Caught up. ${days}`, "won-later": "Marked on your calendar, too late for a streak." };
  setText("result-streak", mark ? news[mark] : chance);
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
