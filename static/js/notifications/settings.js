/** The account page's form for notifications: the parts of it that only the browser can know or do. */

/** @import {Obstacle} from "./device.js" */
import { byId, selectAll } from "../dom.js";
import { knownObstacle, ownTimeZone, reconcile, showObstacle, subscribe } from "./device.js";

const form = byId("notifications-form", HTMLFormElement);
const here = /** @type {HTMLInputElement} */ (form.elements.namedItem("here"));
const key = form.dataset.key ?? "";
let isSubscribed = here.checked;

listTimeZones(/** @type {HTMLSelectElement} */ (form.elements.namedItem("time_zone")));
explain(knownObstacle());
reconcile(key, JSON.parse(byId("subscribed-here", HTMLScriptElement).text)).then((hasChanged) => {
  if (hasChanged) location.reload();
});

// Someone who asks for something, and has yet to say where, most likely wants it here.
byId("notification-topics", HTMLElement).addEventListener("change", ({ target }) => {
  const isAsking = target instanceof HTMLInputElement && target.checked;
  if (isAsking && !here.disabled && !selectAll("#notification-routes :checked").length) here.checked = true;
});

form.addEventListener("submit", async (event) => {
  if (!here.checked || isSubscribed) return;
  event.preventDefault();
  const obstacle = await subscribe(key);
  explain(obstacle);
  isSubscribed = !obstacle;
  if (isSubscribed) form.requestSubmit(event.submitter);
});

/** @param {Obstacle | null} obstacle */
function explain(obstacle) {
  showObstacle(form, obstacle);
  byId("push-obstacle", HTMLElement).hidden = !obstacle;
  here.disabled = Boolean(knownObstacle());
  if (obstacle) here.checked = false;
}

/**
 * Fills the list with the browser's zones, and chooses its own unless the player has chosen one.
 * @param {HTMLSelectElement} list
 */
function listTimeZones(list) {
  const chosen = "unchosen" in list.dataset ? ownTimeZone() : list.value;
  const zones = [...new Set([chosen, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  list.replaceChildren(...zones.map((zone) => new Option(zone.replaceAll("_", " "), zone)));
  list.value = chosen;
}
