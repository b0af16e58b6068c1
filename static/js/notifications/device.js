/** Whether this device can get pushes, and subscribing it. */

import { selectAll } from "../dom.js";
import { apiSend } from "../site.js";
import { sleep } from "../time.js";

/**
 * Why it gets none: a name from `templates/account/notifications/obstacles.html`, with any words of the server's.
 * @typedef {{name: string, message?: string}} Obstacle
 */

const PATIENCE_MS = 20_000;

export const ownTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * Returns what is known to be in the way, without asking the player anything.
 * @returns {Obstacle | null}
 */
export function knownObstacle() {
  if (!isSecureContext) return { name: "http" };
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // Only Apple's browsers have `standalone`, and of their devices only iPads and iPhones have touch.
    const isInAppleTab = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;
    return { name: isInAppleTab ? "home-screen" : "unsupported" };
  }
  if (!document.documentElement.dataset.worker) return { name: "unsupported" };
  return Notification.permission === "denied" ? { name: "blocked" } : null;
}

/**
 * Asks for the browser's permission and subscribes. Safari allows that only during a tap.
 * @param {string} key The site's public key.
 * @returns {Promise<Obstacle | null>}
 */
export async function subscribe(key) {
  const obstacle = knownObstacle();
  if (obstacle) return obstacle;
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return { name: permission === "denied" ? "blocked" : "unanswered" };
  const subscription = await subscriptionFor(key);
  return subscription ? obstacleIn(await store(subscription)) : { name: "failed" };
}

/**
 * Brings the site's record of this device in line with the browser, and returns whether it had to.
 * @param {string} key
 * @param {Record<string, string>} stored The endpoints that the site has for this device, by their ids.
 */
export async function reconcile(key, stored) {
  if (!Object.keys(stored).length) return false;
  const isAllowed = !knownObstacle() && Notification.permission === "granted";
  const current = isAllowed ? await subscriptionFor(key) : null;
  if (current && !Object.values(stored).includes(current.endpoint)) await store(current);
  const ended = Object.keys(stored).filter((id) => stored[id] !== current?.endpoint);
  const answers = await Promise.all(ended.map((id) => apiSend("DELETE", `me/push-subscriptions/${id}`, {})));
  return answers.some((answer) => answer?.ok);
}

/**
 * Returns why a request did not succeed, if it did not.
 * @type {(response: Response | null) => Promise<Obstacle | null>}
 */
export async function obstacleIn(response) {
  if (response?.ok) return null;
  const message = (await response?.json().catch(() => null))?.message;
  return message ? { name: "refused", message } : { name: "failed" };
}

/**
 * Shows the sentence for an obstacle, and hides the others.
 * @type {(root: ParentNode, obstacle: Obstacle | null) => void}
 */
export function showObstacle(root, obstacle) {
  for (const sentence of selectAll("[data-obstacle]", root)) {
    sentence.hidden = sentence.dataset.obstacle !== obstacle?.name;
    if (!sentence.hidden && obstacle?.message) sentence.textContent = obstacle.message;
  }
}

/** @param {PushSubscription} subscription */
const store = (subscription) => apiSend("POST", "me/push-subscriptions", subscription.toJSON());

/**
 * Returns the browser's subscription, or null if it cannot make one. One for an earlier key of the site is replaced.
 * @param {string} key
 */
function subscriptionFor(key) {
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const made = navigator.serviceWorker.ready.then(async ({ pushManager }) => {
    const earlier = await pushManager.getSubscription();
    const earlierKey = earlier?.options.applicationServerKey;
    if (earlierKey && String(new Uint8Array(earlierKey)) !== String(bytes)) await earlier.unsubscribe();
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
  });
  // Both waits are endless if the worker cannot be installed, or the push service is out of reach.
  return Promise.race([made.catch(() => null), sleep(PATIENCE_MS).then(() => null)]);
}
