/** Asking for a review, which takes as many requests as it needs. */

/**
 * The last response, or null if there was none.
 * @type {(url: string, onProgress?: (progress: {done: number, total: number}) => void) => Promise<Response | null>}
 */
export async function awaitReview(url, onProgress) {
  for (;;) {
    const response = await fetch(url).catch(() => null);
    if (response?.status !== 202) return response;
    onProgress?.(await response.json());
  }
}

/** @param {Response | null} response */
export const whyNoReview = async (response) =>
  (await response?.json().catch(() => null))?.message ?? "The review could not be loaded. Try again.";
