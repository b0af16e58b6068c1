/** What ordinary pages do once loaded. Each part looks for its own markup. */

import { copy } from "../clipboard.js";
import { readFromBrowser } from "../preferences.js";
import { runCountdown } from "./countdown.js";
import { keepPageLive } from "./live-regions.js";

runCountdown();
keepPageLive();

// The sign-up form takes a guest's preferences into the new account.
const carrier = document.querySelector("input[name=preferences]");
if (carrier instanceof HTMLInputElement) carrier.value = JSON.stringify(readFromBrowser());

document.addEventListener("click", async ({ target }) => {
  const status = document.getElementById("shared");
  if (!(target instanceof HTMLElement) || target.dataset.share === undefined || !status) return;
  const text = `${target.dataset.share}\n${location.origin}${target.dataset.path}`.trim();
  Object.assign(status, { hidden: false, textContent: await copy(text, `Copied:\n${text}`) });
});
