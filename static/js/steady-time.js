/** The time since 1970, as it was when the page opened, running on whatever the device's clock does. */

let offset = Date.now() - performance.now();
let aheadWhenHidden = 0;

export const steadyNow = () => Math.round(performance.now() + offset);

/** What to add to such a time for another page, which has only the device's clock to go by. */
export function deviceAheadMs() {
  const ahead = Date.now() - steadyNow();
  return Math.abs(ahead) > 1000 ? ahead : 0;
}

// `performance.now()` can stand still while a device sleeps.
globalThis.document?.addEventListener("visibilitychange", () => {
  if (document.hidden) aheadWhenHidden = deviceAheadMs();
  else offset += Math.max(deviceAheadMs() - aheadWhenHidden, 0);
});
