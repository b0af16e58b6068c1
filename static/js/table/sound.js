/** Quiet sounds, synthesised so that there is nothing to download. */

/** @import {Board} from "../board/board.js" */
/** @import {Controller} from "../play/controller.js" */
/** @import {Preferences} from "../preferences.js" */

const WIN_CHORD_HZ = [523, 659, 784, 1047];

/**
 * Plays a note when cards move and a chord for a win, if the player has turned sounds on.
 * @param {{controller: Controller, board: Board, preferences: Preferences}} table
 */
export function playSounds({ controller, board, preferences }) {
  /** @type {AudioContext | undefined} */
  let context;

  /** Returns the audio context, resumed. iOS suspends it when the app is left, and only a touch can resume it. */
  function wake() {
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => null);
    return context;
  }

  /** @type {(hertz: number, seconds: number, delay?: number) => void} */
  function note(hertz, seconds, delay = 0) {
    if (!preferences.values.sound) return;
    const audio = wake();
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.07, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }

  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, () => preferences.values.sound && wake(), { capture: true });
  }
  board.cardsMoved.listen(() => note(200 + Math.random() * 40, 0.06));
  board.caughtUp.listen(() => {
    if (controller.game.status !== "won") return;
    WIN_CHORD_HZ.forEach((hertz, index) => note(hertz, 0.7, index * 0.1));
  });
}
