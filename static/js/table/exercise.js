/** What every exercise adds to the table. Its goal is judged on the server, which is asked after each move. */

import { celebrate } from "../board/flourishes.js";
import { prefersReducedMotion } from "../dom.js";
import { ask } from "../site.js";
import { table } from "./main.js";

export { table };

const RETRY_MS = 2000;
const { controller, board, hand, notices, preferences } = table;

// A card that is not safe to send home is the player's own decision.
hand.autoplay = preferences.values.autoplay;
preferences.changed.listen(({ autoplay }) => (hand.autoplay = autoplay));

let hasCelebrated = controller.hasEnded;
function celebrateOnce() {
  if (hasCelebrated || controller.state.status !== "won" || board.element.ariaBusy === "true") return;
  hasCelebrated = true;
  if (!prefersReducedMotion()) celebrate(board);
}
controller.confirmed.listen(celebrateOnce);
board.caughtUp.listen(celebrateOnce);

/** @param {string} stage Of the parts that have `data-when`, only those that name it are shown. */
export function showPartsFor(stage) {
  for (const part of document.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-when")?.split(" ").includes(stage));
  }
}

/**
 * Reads `games/<id>/<route>` now, and again whenever the server has stored all that was played.
 * @template {{seq: number}} Verdict
 * @param {string} route Its answer says in `seq` how far the game had got.
 * @param {(verdict: Verdict) => void} show Never given one that play has overtaken.
 */
export function followVerdicts(route, show) {
  let [judged, isAsking] = [-1, false];

  async function refresh() {
    const { id, seq } = controller.state;
    if (isAsking || !controller.isSaved || seq === judged) return;
    isAsking = true;
    const response = await ask(`/api/v1/games/${id}/${route}`);
    const body = await response?.json().catch(() => null);
    /** @type {Verdict | null} */
    const verdict = response?.ok ? body : null;
    if (verdict?.seq === controller.game.seq) {
      judged = verdict.seq;
      show(verdict);
    } else if (seq === controller.game.seq) {
      if (!verdict && seq) notices.show(`Your move is stored. ${body?.message ?? "Waiting for the verdict…"}`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    isAsking = false;
    if (!table.connection.hasStopped) refresh();
  }

  controller.confirmed.listen(refresh);
  refresh();
}
