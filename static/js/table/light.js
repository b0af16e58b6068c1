/** The "still winnable" light. Turning it on makes the game assisted, so it lasts for one game. */

/** @import {Position} from "../rules/position.js" */
/** @import {Table} from "./table.js" */
import { byId } from "../dom.js";
import { canFinish } from "../play/game.js";
import { read } from "../site.js";

/** @type {Record<string, string>} */
const LABELS = {
  winnable: "Still winnable",
  lost: "Lost",
  unknown: "Cannot tell",
  checking: "Checking…",
  offline: "No answer",
};
const RETRY_MS = 5000;

/** @param {Table} table */
export function runLight({ controller, connection, keeper, notices }) {
  const toggle = byId("light-switch", HTMLInputElement);
  const light = byId("light", HTMLButtonElement);
  /** @type {Position | undefined} */
  let judged;
  let [asking, rewind] = [false, 0];

  /** @type {(verdict: string, undos?: number | null) => void} */
  function show(verdict, undos) {
    rewind = undos ?? 0;
    Object.assign(light, { textContent: rewind ? "Lost: go back" : LABELS[verdict], disabled: !rewind });
    light.dataset.verdict = verdict;
  }

  async function refresh() {
    const { game, state, isSaved } = controller;
    const isOnline = connection.status === "online";
    // The hint that would have made the game assisted was refused, or never arrived.
    if (keeper.game.light && isOnline && isSaved && !state.assisted) keeper.update({ light: false });
    toggle.checked = Boolean(keeper.game.light);
    light.hidden = !toggle.checked || game.status !== "playing" || canFinish(game);
    if (light.hidden || judged === game.position) return;
    judged = undefined;
    show(isOnline ? "checking" : "offline");
    if (asking || !isOnline || !isSaved) return;
    asking = true;
    const answer = await read(`games/${state.id}/verdict`);
    if (!answer) {
      show("offline");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else if (answer.seq === controller.game.seq && controller.isSaved) {
      judged = controller.game.position;
      show(answer.verdict, answer.rewind);
    } else if (controller.game === game) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS)); // it has been played on elsewhere
    }
    asking = false;
    refresh();
  }

  byId("light-choice", HTMLElement).hidden = !controller.state.help_allowed || controller.state.contest;
  toggle.addEventListener("change", () => {
    const isOn = toggle.checked;
    const needsHint = isOn && !controller.state.assisted;
    if (needsHint && connection.status !== "online") notices.show("The light needs a connection.");
    else if (!needsHint || controller.send({ type: "hint" })) keeper.update({ light: isOn });
    refresh();
  });
  light.addEventListener("click", () => controller.send({ type: "undo", count: rewind }));
  for (const signal of [controller.changed, controller.confirmed, connection.statusChanged]) signal.listen(refresh);
  refresh();
}
