/** The "still winnable" light. Turning it on makes the game assisted, so it lasts for one game. */

/** @import {Controller} from "../play/controller.js" */
/** @import {Position} from "../rules/position.js" */
import { byId } from "../dom.js";

/** @type {Record<string, string>} */
const LABELS = { winnable: "Still winnable", lost: "Lost: go back", unknown: "Cannot tell" };

/** @param {{controller: Controller}} table */
export function runLight({ controller }) {
  const toggle = document.getElementById("light-switch");
  if (!(toggle instanceof HTMLInputElement)) return;
  const light = byId("light", HTMLButtonElement);
  const note = `freecell.light.${controller.state.id}`;
  /** @type {Position | undefined} */
  let judged;
  let [asking, rewind] = [false, 0];

  const refresh = async () => {
    const { game, state, isSaved } = controller;
    light.hidden = !toggle.checked || game.status !== "playing";
    if (light.hidden || judged === game.position) return;
    Object.assign(light, { disabled: true, ariaBusy: "true" });
    if (asking || !isSaved || !state.assisted) return;
    asking = true;
    const response = await fetch(`/api/v1/games/${state.id}/verdict`).catch(() => null);
    const answer = response?.ok ? await response.json() : { verdict: "unknown" };
    asking = false;
    if (controller.game.seq === game.seq) {
      [judged, rewind] = [game.position, answer.rewind];
      const textContent = answer.verdict === "lost" && !rewind ? "Lost" : LABELS[answer.verdict];
      Object.assign(light, { textContent, disabled: !rewind, ariaBusy: "false" });
      light.dataset.verdict = answer.verdict;
    }
    refresh();
  };

  toggle.checked = controller.state.assisted && sessionStorage.getItem(note) === "true";
  toggle.addEventListener("change", () => {
    sessionStorage.setItem(note, String(toggle.checked));
    if (toggle.checked && !controller.state.assisted) controller.send({ type: "hint" });
    refresh();
  });
  // The server refused the hint that would have made the game assisted.
  controller.refused.listen(() => (toggle.checked &&= controller.state.assisted));
  light.addEventListener("click", () => controller.send({ type: "undo", count: rewind }));
  controller.changed.listen(refresh);
  controller.confirmed.listen(refresh);
}
