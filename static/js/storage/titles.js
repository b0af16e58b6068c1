/** A stored game's title, in the page's language. */

/** @import {StoredGame} from "./database.js" */
import { LOCALE, gettext } from "../i18n.js";

const TITLED_BY_DEAL = ["casual", "daily", "practice"];

/** @type {(number: number, variant?: string) => string} */
export const dealTitle = (number, variant = "8x4") =>
  gettext("Deal {number}", { number }) + (variant === "8x4" ? "" : ` (${variant})`);

/**
 * Returns a game's title. One that was stored in another language is made again, if its deal is enough for that.
 * @param {Pick<StoredGame, "about" | "memory">} game
 */
export function titleOf({ about: { title, language = "en" }, memory: { state } }) {
  if (language === document.documentElement.lang || !state || !TITLED_BY_DEAL.includes(state.kind)) return title;
  if (!state.daily) return state.deal ? dealTitle(state.deal, state.variant) : title;
  const date = new Date(state.daily).toLocaleDateString(LOCALE, { dateStyle: "long", timeZone: "UTC" });
  return gettext("Daily, {date}", { date });
}
