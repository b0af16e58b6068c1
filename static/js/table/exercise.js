/** The table of an exercise. Its goal is judged on the server, which is asked after each move. */

import { animateWin } from "../board/animations.js";
import { selectAll } from "../dom.js";
import { sentences } from "../format.js";
import { gettext } from "../i18n.js";
import { tryFetch } from "../site.js";
import { sleep } from "../time.js";
import { table } from "./main.js";
import { showProgress } from "./result.js";

const RETRY_MS = 2000;
const { controller, board, input, notices, preferences } = table;

// A card that is not safe to send home is the player's own decision.
input.autoplay = preferences.values.autoplay;
preferences.changed.listen(({ autoplay }) => (input.autoplay = autoplay));

let hasCelebrated = controller.hasEnded;
function celebrateOnce() {
  if (hasCelebrated || controller.state.status !== "won" || board.element.ariaBusy === "true") return;
  hasCelebrated = true;
  animateWin(board);
}
controller.confirmed.listen(celebrateOnce);
board.caughtUp.listen(celebrateOnce);

let hasSucceeded = false;
/** Shows any badge that meeting the goal has earned. */
export function showEarned() {
  if (!hasSucceeded) showProgress(controller.state);
  hasSucceeded = true;
}

/**
 * Shows the elements whose `data-when` names `stage`, and hides the others that have one.
 * @param {string} stage
 */
export function showPartsFor(stage) {
  for (const part of selectAll("[data-when]")) part.hidden = !part.dataset.when?.split(" ").includes(stage);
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
    const response = await tryFetch(`/api/v1/games/${id}/${route}`);
    const body = await response?.json().catch(() => null);
    /** @type {Verdict | null} */
    const verdict = response?.ok ? body : null;
    if (verdict?.seq === controller.game.seq) {
      judged = verdict.seq;
      show(verdict);
    } else if (seq === controller.game.seq) {
      const why = body?.message ?? gettext("Waiting for the verdict…");
      if (!verdict && seq) notices.show(sentences(gettext("Your move is stored."), why));
      await sleep(RETRY_MS);
    }
    isAsking = false;
    if (!table.connection.hasStopped) refresh();
  }

  controller.confirmed.listen(refresh);
  refresh();
}
