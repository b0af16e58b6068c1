/** The first rows of a leaderboard come over its socket. The rest of the page follows in its turn. */

/** @import {LeaderboardNews} from "../play/protocol.js" */
import { Connection } from "../play/connection.js";
import { socketUrl } from "../play/protocol.js";
import { Refresher, patch } from "./live-regions.js";

const PAUSE_MS = 3000;

export function followLeaderboard() {
  const region = document.querySelector('[data-live]:not([data-live=""])');
  if (!(region instanceof HTMLElement)) return;
  const refresher = new Refresher(PAUSE_MS);
  const connection = new Connection(`${socketUrl(`boards/${region.dataset.live}`)}?rows`);
  let messages = 0;
  connection.received.listen((message) => {
    if (message.type !== "changed" && message.type !== "listening") return;
    refresher.spreadMs = message.spread_ms ?? 0;
    if (show(message)) refresher.askNow();
    // The first message is a greeting. A later one is news, or follows a gap in which there was some.
    if (messages++) refresher.ask();
  });
  connection.open();
}

/**
 * @param {LeaderboardNews} news
 * @returns {boolean} Whether the viewer has entered or left those rows, which changes more of the page.
 */
function show({ total, rows }) {
  for (const figure of total === undefined ? [] : document.querySelectorAll("[data-total]")) {
    figure.textContent = Number(total).toLocaleString("en-GB");
  }
  let hasViewerMoved = false;
  for (const body of document.querySelectorAll("tbody[data-rows]")) {
    if (!(body instanceof HTMLElement) || !rows) continue;
    const { rows: by = "", size, viewer } = body.dataset;
    const draft = document.createElement("tbody");
    draft.innerHTML = rows[by]; // Rendered, and escaped, by the server.
    const shown = [...draft.rows].slice(0, Number(size));
    const own = shown.find((row) => row.dataset.player === viewer);
    hasViewerMoved ||= Boolean(own) !== Boolean(body.querySelector(".mine"));
    if (own) {
      Object.assign(own, { className: "mine", ariaCurrent: "true" });
      const figure = document.querySelector(`[data-own-rank="${by}"]`);
      if (figure) figure.textContent = `#${shown.indexOf(own) + 1}`;
    }
    patch(body, shown);
  }
  return hasViewerMoved;
}
