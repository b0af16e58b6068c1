/** Waiting for a game's review, which the server works out while it is asked for. */

import { gettext } from "../i18n.js";

/**
 * Requests a review until the server has finished it. Returns the last response, or null if there was none.
 * @type {(url: string, onProgress?: (progress: {done: number, total: number}) => void) => Promise<Response | null>}
 */
export async function awaitReview(url, onProgress) {
  for (;;) {
    const response = await fetch(url).catch(() => null);
    if (response?.status !== 202) return response;
    onProgress?.(await response.json());
  }
}

/**
 * Returns the sentence that explains a failed request for a review.
 * @param {Response | null} response
 */
export const whyNoReview = async (response) =>
  (await response?.json().catch(() => null))?.message ?? gettext("The review could not be loaded. Try again.");
