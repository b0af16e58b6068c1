/** Counts down to the next daily, and turns the page when it opens. */

import { formatDuration } from "../format.js";

export function runCountdown() {
  const element = document.querySelector(".countdown");
  if (!(element instanceof HTMLElement)) return;
  // The server says how long is left, since a player's own clock may be wrong.
  const due = Date.now() + Number(element.dataset.msLeft);
  const local = new Date(String(element.dataset.at)).toLocaleTimeString([], { timeStyle: "short" });

  const tick = () => {
    const left = due - Date.now();
    if (left <= 0) return location.reload();
    element.textContent = `Next deal in ${formatDuration(left)}, at ${local} your time.`;
    setTimeout(tick, left % 1000 || 1000);
  };
  tick();
}
