/** Numbers and sentences as a player reads them. */

import { formatNumber } from "./i18n.js";

/**
 * Formats a duration as "4:07" or "1:04:07", rounded down.
 * @param {number} milliseconds
 */
export function formatDuration(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} number */
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * Formats a number with so many digits after the language's decimal sign.
 * @type {(number: number, digits: number) => string}
 */
export const formatDecimal = (number, digits) => number.toFixed(digits).replace(".", decimalSign());

const decimalSign = () => formatNumber(0.5)[1];

/**
 * Formats a duration as exactly as it is ranked: "4:07.250".
 * @param {number} milliseconds
 */
export const formatExactly = (milliseconds) =>
  formatDuration(milliseconds) + decimalSign() + String(milliseconds % 1000).padStart(3, "0");

/**
 * Puts whole sentences one after another, and leaves out those that are blank or false.
 * @param {(string | false | 0 | null | undefined)[]} all
 */
export const sentences = (...all) => all.filter(Boolean).join(" ").replaceAll("。 ", "。");
