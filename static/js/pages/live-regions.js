/** Keeps the parts of a page that are marked `data-live` as the server would render them now. */

import { Idiomorph } from "../../vendor/idiomorph/idiomorph.esm.js";
import { sleep } from "../time.js";
import { showLocalTimes } from "./local-times.js";
import { fetchPage, jittered, pauseAskedOf } from "./pacing.js";

// A socket's messages can be lost, and a ban or a deleted account sends none.
const SWEEP_MS = 60_000;

/** Fetches this page again when asked to, and now and then anyway, and patches in what has changed. */
export class Refresher {
  /** A refresh waits for a random part of this. The server widens it as its crowd grows. */
  spreadMs = 0;
  /** Called if the server no longer gives this page. */
  onGone = () => {};

  #pauseMs;
  #sweepMs;
  #dueAt = Infinity;
  #notBefore = performance.now() + pauseAskedOf(document);
  #isFetching = false;
  #askedAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {number} pauseMs However often they are asked for, refreshes come this far apart. */
  constructor(pauseMs, sweepMs = SWEEP_MS) {
    this.#pauseMs = pauseMs;
    this.#sweepMs = sweepMs;
    // Someone who comes back to the page may have won meanwhile.
    document.addEventListener("visibilitychange", () => this.#dueAt < Infinity && this.askNow());
    this.#sweep();
  }

  get unansweredMs() {
    return this.#isFetching ? performance.now() - this.#askedAt : 0;
  }

  /** Plans a refresh within `spreadMs`, unless one is planned already. */
  ask() {
    // Drawing again for each message would undo the spread.
    if (this.#dueAt === Infinity) this.#plan(performance.now() + Math.random() * this.spreadMs);
  }

  askNow() {
    this.#plan(performance.now());
  }

  /** @param {number} dueAt */
  #plan(dueAt) {
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    if (dueAt === Infinity || this.#isFetching) return;
    this.#timer = setTimeout(() => this.#refresh(), Math.max(dueAt, this.#notBefore) - performance.now());
  }

  async #refresh() {
    if (document.hidden) return;
    [this.#dueAt, this.#isFetching, this.#askedAt] = [Infinity, true, performance.now()];
    const fresh = await fetchPage();
    if (fresh) patchRegions(fresh);
    else this.onGone();
    this.#notBefore = performance.now() + Math.max(jittered(this.#pauseMs), fresh ? pauseAskedOf(fresh) : 0);
    this.#isFetching = false;
    this.#plan(this.#dueAt);
  }

  async #sweep() {
    for (;;) {
      await sleep(jittered(this.#sweepMs));
      this.ask();
    }
  }
}

const callbacks = {
  // A list that the reader has opened stays open, and what they have typed stays too.
  beforeAttributeUpdated: (/** @type {string} */ name, /** @type {Element} */ element) =>
    name !== "open" && !(name === "value" && element.matches("[data-typed]")),
  // A board or an output has an id, so it is only ever matched with itself, and its script fills it.
  beforeNodeMorphed: (/** @type {Node} */ node) => !/-BOARD$|^OUTPUT$/.test(node.nodeName),
};

/**
 * Makes what is in `region` like what is in the element of `fresh` that has its id, if there is one.
 * @type {(region: Element, fresh: Document) => void}
 */
export function patchRegion(region, fresh) {
  const replacement = fresh.getElementById(region.id);
  if (replacement) Idiomorph.morph(region, [...replacement.childNodes], { morphStyle: "innerHTML", callbacks });
}

/** @param {Document} fresh */
function patchRegions(fresh) {
  showLocalTimes(fresh);
  for (const region of document.querySelectorAll("[data-live]")) patchRegion(region, fresh);
  document.querySelector("[data-pause-ms]")?.setAttribute("data-pause-ms", String(pauseAskedOf(fresh)));
}
