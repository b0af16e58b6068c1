/** The question in a result: whether the player would like reminders, or to be told of challenges. */

/** @import {Obstacle} from "./device.js" */
import { selectAll } from "../dom.js";
import { LOCALE } from "../i18n.js";
import { apiSend } from "../site.js";
import { knownObstacle, obstacleIn, ownTimeZone, showObstacle, subscribe } from "./device.js";

const EARLIEST_HOUR = 8;
const LATEST_HOUR = 20;
const WORTH_ANOTHER_TRY = ["unanswered", "failed"];

/** @param {object} changes */
const save = async (changes) => obstacleIn(await apiSend("PATCH", "me/preferences", changes));

// An element, since the dialog fetches a new one each time that it opens, and a module runs only once.
class NotificationOffer extends HTMLElement {
  /** The preferences that "yes" sets. */
  #wanted = {};

  connectedCallback() {
    const { topic = "", hour, mail } = this.dataset;
    // They have just played, so this is a time of day that suits them.
    const at = hour ? Number(hour) : Math.min(Math.max(new Date().getHours(), EARLIEST_HOUR), LATEST_HOUR);
    this.#wanted = topic === "remind_at" ? { remind_at: at, time_zone: ownTimeZone() } : { [topic]: true };
    const time = new Date(2000, 0, 1, at).toLocaleTimeString(LOCALE, { timeStyle: "short" });
    this.querySelector("time")?.replaceChildren(time);

    const obstacle = knownObstacle()?.name;
    const canArrive = !obstacle || obstacle === "home-screen" || (obstacle !== "blocked" && Boolean(mail));
    this.hidden = !canArrive;
    this.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && this.#answer(target.name));
  }

  /** @param {string} button */
  async #answer(button) {
    if (this.ariaBusy) return;
    this.ariaBusy = "true";
    if (button === "no") this.#show("declined", await save({ offer_notifications: false }));
    else if (button === "mail" || this.dataset.mail === "chosen") await this.#turnOnMail();
    else await this.#turnOnPush();
    this.ariaBusy = null;
  }

  async #turnOnMail() {
    this.#show("by-mail", await save({ ...this.#wanted, notify_by_mail: true }));
  }

  async #turnOnPush() {
    const obstacle = (await subscribe(this.dataset.key ?? "")) ?? (await save(this.#wanted));
    if (obstacle?.name === "blocked") await save({ offer_notifications: false });
    this.#show("on-device", obstacle);
  }

  /**
   * Says that it is done, or else why not, with the answers that are left.
   * @type {(done: string, obstacle: Obstacle | null) => void}
   */
  #show(done, obstacle) {
    const mayRetry = WORTH_ANOTHER_TRY.includes(obstacle?.name ?? "");
    const said = obstacle ? mayRetry && "question" : done;
    for (const sentence of selectAll("[data-say]", this)) sentence.hidden = sentence.dataset.say !== said;
    showObstacle(this, obstacle);
    const left = { yes: mayRetry, mail: obstacle && this.dataset.mail, no: obstacle };
    for (const [name, isLeft] of Object.entries(left)) {
      this.querySelector(`[name=${name}]`)?.toggleAttribute("hidden", !isLeft);
    }
    this.scrollIntoView({ block: "nearest" });
  }
}

customElements.define("notification-offer", NotificationOffer);
