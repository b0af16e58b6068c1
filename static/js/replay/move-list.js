/** The moves on show, each a button that goes there. */

/** @import {Playback} from "./playback.js" */
/** @import {Frame, Seat} from "./timeline.js" */
import { byId, create } from "../dom.js";

/**
 * Lists the playback's frames, and keeps the current one in view.
 * @param {Playback} playback
 */
export function listMoves(playback) {
  const list = byId("move-list", HTMLOListElement);
  /** @type {Frame[] | undefined} */
  let listed;

  /** @type {(frame: Frame, index: number) => HTMLElement} */
  function item({ moves, label, caption, seat }, index) {
    const button = create("button", { type: "button", title: caption }, create("small", {}, `${moves} `), label);
    button.addEventListener("click", () => playback.seek(index));
    if (seat) button.append(" ", nameTag(seat));
    return create("li", {}, button);
  }

  playback.changed.listen(() => {
    if (listed !== playback.frames) list.replaceChildren(...playback.frames.map(item));
    listed = playback.frames;
    markCurrent(list.children[playback.index], list);
  });
}

/** @param {Seat} seat */
function nameTag({ name, colour }) {
  const tag = create("span", { className: "truncated" }, name);
  tag.dataset.seatColour = String(colour);
  return tag;
}

/**
 * Marks a list's current item. It scrolls only the list, and only when it must, so that a click does not move
 * what was clicked.
 * @type {(item: Element, list: Element) => void}
 */
export function markCurrent(item, list) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    list.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
