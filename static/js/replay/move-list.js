/** The moves on show, each a button that goes there. */

/** @import {Playback} from "./playback.js" */
/** @import {Frame, Seat} from "./timeline.js" */
import { byId, create } from "../dom.js";

/**
 * Lists the playback's frames, and keeps the current one in view.
 * @param {Playback} playback
 * @returns {(findingOn: (frame: Frame) => HTMLElement | undefined) => void} Marks the moves that a review names.
 */
export function listMoves(playback) {
  const list = byId("move-list", HTMLOListElement);
  /** @type {Frame[] | undefined} */
  let listed;
  /** @type {(frame: Frame) => HTMLElement | undefined} */
  let findingOn = () => undefined;

  /** @type {(frame: Frame, index: number) => HTMLElement} */
  function item(frame, index) {
    const { moves, label, caption, seat } = frame;
    const finding = findingOn(frame);
    const button = create("button", { type: "button", title: caption }, create("small", {}, `${moves} `), label);
    button.addEventListener("click", () => playback.seek(index));
    if (finding) addMark(button, finding);
    if (seat) button.append(" ", nameTag(seat));
    return create("li", {}, button);
  }

  // The list shrinks when a review arrives above it.
  new ResizeObserver(() => keepInView(list.children[playback.index], list)).observe(list);
  playback.changed.listen(render);

  function render() {
    if (listed !== playback.frames) list.replaceChildren(...playback.frames.map(item));
    listed = playback.frames;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.children[playback.index];
    current.setAttribute("aria-current", "step");
    keepInView(current, list);
  }

  return (marks) => {
    findingOn = marks;
    listed = undefined;
    render();
  };
}

/** @param {Seat} seat */
function nameTag({ name, colour }) {
  const tag = create("span", { className: "truncated" }, name);
  tag.dataset.seatColour = String(colour);
  return tag;
}

/** @type {(button: HTMLButtonElement, finding: HTMLElement) => void} */
function addMark(button, finding) {
  const { sign, tone, words } = finding.dataset;
  button.title += `. ${words}`;
  button.append(
    create("span", { className: `sign ${tone}`, textContent: sign, ariaHidden: "true" }),
    create("span", { className: "visually-hidden", textContent: `. ${words}` }),
  );
  button.addEventListener("click", () => {
    finding.closest("details")?.setAttribute("open", "");
    finding.scrollIntoView({ block: "nearest" });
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
