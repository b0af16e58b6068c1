/** Fetches a page again when its leaderboard changes, spread out among all its viewers. */

import { Connection } from "../play/connection.js";
import { socketUrl } from "../play/protocol.js";
import { Refresher } from "./live-regions.js";

const PAUSE_MS = 3000;
// A page that is fetched sooner could still hold the cached rows: see LAG_SECONDS in core/caching.py.
const CACHE_LAG_MS = 1200;

export function followLeaderboard() {
  const region = document.querySelector('[data-live]:not([data-live=""])');
  if (!(region instanceof HTMLElement)) return;
  const refresher = new Refresher(PAUSE_MS);
  const connection = new Connection(socketUrl(`boards/${region.dataset.live}`));
  // A change that is missed while the socket is down shows at the refresher's next sweep.
  connection.received.listen((message) => {
    if (message.type !== "changed") return;
    refresher.spreadMs = message.spread_ms ?? 0;
    setTimeout(() => refresher.ask(), CACHE_LAG_MS);
  });
  connection.open();
}
