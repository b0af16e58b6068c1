/** `Playback`, which steps through frames in time. It knows nothing of the page, so any board can follow it. */

/** @import {Frame} from "./timeline.js" */
import { Signal } from "../signal.js";

const STEADY_MS = 650;
// The cards of one command share a time on the clock, and would otherwise all leave at once.
const CASCADE_MS = 130;

export class Playback {
  /** @type {Signal} */
  changed = new Signal();
  index = 0;
  playing = false;
  /** @type {number | null} A multiple of the real pace, or null for an even one. */
  #speed = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Frame[]} frames */
  constructor(frames) {
    this.frames = frames;
  }

  get frame() {
    return this.frames[this.index];
  }

  get last() {
    return this.frames.length - 1;
  }

  /** @param {number | null} speed */
  setSpeed(speed) {
    this.#speed = speed;
    this.#goTo(this.index, this.playing);
  }

  /**
   * Changes to another timeline of the same game, at the same moment.
   * @param {Frame[]} frames
   */
  setFrames(frames) {
    const { frame } = this;
    this.frames = frames;
    const same = frames.indexOf(frame);
    this.seek(same >= 0 ? same : frames.findLastIndex((other) => other.elapsedMs <= frame.elapsedMs));
  }

  /**
   * Pauses at the frame nearest to `index`.
   * @param {number} index
   */
  seek(index) {
    this.#goTo(Math.max(0, Math.min(index, this.last)), false);
  }

  /** @param {number} index */
  playFrom(index) {
    this.#goTo(index, true);
  }

  toggle() {
    if (this.playing) this.seek(this.index);
    else this.playFrom(this.index === this.last ? 0 : this.index + 1);
  }

  /** @type {(index: number, playing: boolean) => void} */
  #goTo(index, playing) {
    clearTimeout(this.#timer);
    this.index = index;
    this.playing = playing && index < this.last;
    if (this.playing) this.#timer = setTimeout(() => this.#goTo(index + 1, true), this.#delay());
    this.changed.emit();
  }

  /** Returns how many milliseconds the current frame stays on show. */
  #delay() {
    const next = this.frames[this.index + 1];
    const thought = next.elapsedMs - this.frame.elapsedMs;
    // The solver's lines and imported ones have no times.
    const even = thought || !next.wentHome ? STEADY_MS : CASCADE_MS;
    return this.#speed === null ? even : (thought || even) / this.#speed;
  }
}
