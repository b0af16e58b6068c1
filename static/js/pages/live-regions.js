/** Keeps the parts of a page that are marked `data-live` as the server would render them now. */

import { Idiomorph } from "../../vendor/idiomorph/idiomorph.esm.js";
import { Connection } from "../play/connection.js";
import { socketUrl } from "../play/protocol.js";

const LEADERBOARD_PAUSE_MS = 3000;
// News can be lost, and a ban or a deleted account sends none.
const SWEEP_MS = 60_000;

export function keepPageLive() {
  const swept = document.querySelector("[data-sweep-ms]");
  if (swept instanceof HTMLElement) refresher(0, Number(swept.dataset.sweepMs));

  const region = document.querySelector('[data-live]:not([data-live=""])');
  if (!(region instanceof HTMLElement)) return;
  const refresh = refresher(LEADERBOARD_PAUSE_MS);
  const connection = new Connection(socketUrl(`boards/${region.dataset.live}`));
  // The first message is a greeting. A later one is news, or follows a gap in which there was some.
  let messages = 0;
  connection.received.listen(() => messages++ && refresh());
  connection.open();
}

/**
 * A function that asks for a refresh. However often it is called, they come `pauseMs` apart.
 * @param {number} pauseMs
 */
export function refresher(pauseMs, sweepMs = SWEEP_MS) {
  let [wanted, busy] = [false, false];

  async function work() {
    if (busy) return;
    busy = true;
    while (wanted && !document.hidden) {
      wanted = false;
      await patchRegions();
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    busy = false;
  }

  function ask() {
    wanted = true;
    work();
  }

  document.addEventListener("visibilitychange", work);
  setInterval(ask, sweepMs);
  return ask;
}

async function patchRegions() {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const region of document.querySelectorAll("[data-live]")) {
    const replacement = fresh.getElementById(region.id);
    if (replacement) Idiomorph.morph(region, [...replacement.childNodes], { morphStyle: "innerHTML" });
  }
}
