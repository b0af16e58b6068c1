/** A steady clock, and waiting. */

let offset = Date.now() - performance.now();
let aheadWhenHidden = 0;

/** Returns the time as `Date.now()` does, but ignores changes to the device's clock since the page opened. */
export const steadyNow = () => Math.round(performance.now() + offset);

/** Returns how far the device's clock is ahead of `steadyNow()`. Another page has only that clock to go by. */
export function deviceAheadMs() {
  const ahead = Date.now() - steadyNow();
  return Math.abs(ahead) > 1000 ? ahead : 0;
}

// `performance.now()` can stand still while a device sleeps.
globalThis.document?.addEventListener("visibilitychange", () => {
  if (document.hidden) aheadWhenHidden = deviceAheadMs();
  else offset += Math.max(deviceAheadMs() - aheadWhenHidden, 0);
});

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
