/** What ordinary pages do once loaded. Each part looks for its own markup. */

import { copy } from "../clipboard.js";
import { readFromBrowser } from "../preferences.js";
import { runCountdown } from "./countdown.js";
import { followLeaderboard } from "./live-leaderboards.js";
import { Refresher } from "./live-regions.js";

runCountdown();
followLeaderboard();
const swept = document.querySelector("[data-sweep-ms]");
if (swept instanceof HTMLElement) new Refresher(0, Number(swept.dataset.sweepMs));

// The sign-up form takes a guest's preferences into the new account.
const carrier = document.querySelector("input[name=preferences]");
if (carrier instanceof HTMLInputElement) carrier.value = JSON.stringify(readFromBrowser());

document.addEventListener("click", async ({ target }) => {
  const status = document.getElementById("shared");
  if (!(target instanceof HTMLElement) || target.dataset.share === undefined || !status) return;
  const text = `${target.dataset.share}\n${location.origin}${target.dataset.path}`.trim();
  Object.assign(status, { hidden: false, textContent: await copy(text, `Copied:\n${text}`) });
});
