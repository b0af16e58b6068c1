/** The browser's copy of the player's place in the numbered deals. With no signal, it moves on by itself. */

import { readFromBrowser, saveInBrowser } from "../preferences.js";
import { apiSend, currentPlayer, withSessionLock } from "../site.js";

/**
 * @typedef {object} Place
 * @property {number} next
 * @property {number} passed_from
 * @property {boolean | null} leads Whether its deal is the main button. Null until they begin.
 * @property {number[]} unwinnable
 * @property {number[][]} won Each run's first and last deal.
 * @property {string} [player]
 * @property {boolean} [isUnsent]
 */

const KEY = "freecell.place";
const player = currentPlayer();
/** @type {Place} It stands in if storage is blocked. */
let place = { next: 1, passed_from: 1, leads: null, unwinnable: [], won: [] };

const stored = () => /** @type {Partial<Place>} */ (readFromBrowser(KEY));

export const readPlace = () => (stored().player === player ? { ...place, ...stored() } : place);

/** @param {Partial<Place>} changes */
export function changePlace(changes) {
  place = { ...readPlace(), ...changes, player };
  saveInBrowser(KEY, place);
}

/** @param {number} deal */
export function dealAfter(deal) {
  const { won, unwinnable } = readPlace();
  do deal++;
  while (unwinnable.includes(deal) || won.some(([first, last]) => first <= deal && deal <= last));
  return deal;
}

/** Takes the place that came with the page, unless the copy has gone further unheard. */
export function takePlace() {
  const fresh = JSON.parse(document.getElementById("own-place")?.textContent ?? "null");
  const { isUnsent, next } = readPlace();
  if (fresh && !(isUnsent && next > fresh.next)) changePlace(fresh);
}

/** Tells the site how far the copy has gone, and returns whether it did. */
export async function sendPlace() {
  const { isUnsent, next: to } = readPlace();
  if (!isUnsent || player !== currentPlayer()) return false;
  const response = await withSessionLock(() => apiSend("POST", "me/sequence/skip", { to }));
  if (response?.ok) changePlace({ isUnsent: readPlace().next > to });
  return response?.ok;
}

/** Deletes the copy if it is not the present player's. */
export function forgetPlace() {
  if ((stored().player ?? currentPlayer()) !== currentPlayer()) localStorage.removeItem(KEY);
}
