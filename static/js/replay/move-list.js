/** The moves on show, each a button that goes there. */

/** @import {Playback} from "./playback.js" */
/** @import {Frame} from "./timeline.js" */
import { byId, create } from "../dom.js";

/** @param {Playback} playback */
export function listMoves(playback) {
  const list = byId("move-list", HTMLOListElement);
  /** @type {Frame[] | undefined} */
  let listed;

  /** @type {(frame: Frame, index: number) => HTMLElement} */
  function item({ moves, label, caption }, index) {
    const button = create("button", { type: "button", title: caption });
    button.append(create("small", { textContent: `${moves} ` }), label);
    button.addEventListener("click", () => playback.seek(index));
    const element = create("li", {});
    element.append(button);
    return element;
  }

  playback.changed.listen(() => {
    if (listed !== playback.frames) list.replaceChildren(...(listed = playback.frames).map(item));
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.children[playback.index].setAttribute("aria-current", "step");
  });
}
