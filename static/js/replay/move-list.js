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

  // The list shrinks when a review arrives above it.
  new ResizeObserver(() => keepInView(list.children[playback.index], list)).observe(list);
  playback.changed.listen(() => {
    if (listed !== playback.frames) list.replaceChildren(...(listed = playback.frames).map(item));
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.children[playback.index];
    current.setAttribute("aria-current", "step");
    keepInView(current, list);
  });
}

/**
 * Scrolls only the list, and only when it must, so that a click does not move what was clicked.
 * @type {(item: Element, list: Element) => void}
 */
function keepInView(item, list) {
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    list.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
