/** A study's tree on the page: the line on show with the branches that leave it, and the steps along it. */

/** @import {Review} from "./review.js" */
/** @import {Node, Study} from "./study.js" */
import { byId, create } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { markCurrent } from "../replay/move-list.js";
import { beginsBranch } from "./study.js";

/**
 * Lists the line on show. After each move come the others that the study has in its place.
 * @type {(study: Study, review: Review | null) => void}
 */
export function listLine(study, review) {
  const list = byId("move-list", HTMLOListElement);
  /** @type {Map<Node, HTMLElement>} */
  const items = new Map();
  /** @type {{version?: number, end?: Node}} */
  let listed = {};

  function fill() {
    const { line } = study;
    const [marks, untold, branch] = [review?.marks ?? new Map(), review?.untold, line.find(beginsBranch)];
    // Translators: Before another move that could be made instead.
    const or = pgettext("list of moves", "or");
    items.clear();
    for (const node of line) {
      const others = node.parent?.children.filter((other) => other !== node) ?? [];
      items.set(node, itemFor(node, `${node.moves} `, marks.get(node)));
      items.get(node)?.classList.toggle("in-branch", node.moves >= (branch?.moves ?? Infinity));
      for (const other of others) {
        items.set(other, itemFor(other, `${or} `, marks.get(other), untold?.includes(other)));
        items.get(other)?.classList.add("other");
      }
    }
    list.replaceChildren(...items.values());
  }

  /** @type {(node: Node, prefix: string, finding?: HTMLElement, isUntold?: boolean) => HTMLElement} */
  function itemFor(node, prefix, finding, isUntold) {
    const [label, title] = isUntold ? [gettext("a better move"), ""] : [node.label, node.caption];
    const onclick = () => study.goTo(node);
    const button = create("button", { type: "button", title, onclick }, create("small", {}, prefix), label);
    if (finding) {
      const { sign, tone, words } = finding.dataset;
      button.title += `. ${words}`;
      button.append(
        create("span", { className: `sign ${tone}`, textContent: sign, ariaHidden: "true" }),
        create("span", { className: "visually-hidden", textContent: `. ${words}` }),
      );
    }
    return create("li", {}, button);
  }

  function render() {
    const [version, end] = [study.version, study.line.at(-1)];
    const hadFocus = list.contains(document.activeElement);
    if (listed.version !== version || listed.end !== end) fill();
    listed = { version, end };
    const current = items.get(study.current) ?? list;
    markCurrent(current, list);
    if (hadFocus) current.querySelector("button")?.focus({ preventScroll: true });
    byId("branch-actions", HTMLElement).hidden = !study.branch;
  }

  study.changed.listen(render);
  new ResizeObserver(render).observe(list);
}

/**
 * Returns the node one step back or on. With autoplay, a step is a move with the safe cards that follow it.
 * @type {(study: Study, direction: 1 | -1, autoplay: boolean) => Node}
 */
export function stepFrom({ line, current }, direction, autoplay) {
  /** @param {Node} node */
  const isRest = (node) => {
    const next = line[node.moves + 1];
    return !(autoplay && node.parent && next?.isSafe && node.children.length === 1);
  };
  const ahead = direction > 0 ? line.slice(current.moves + 1) : line.slice(0, current.moves).reverse();
  return ahead.find(isRest) ?? current;
}

/**
 * Returns the next or the previous move at the nearest fork: where the last move was made, or else just ahead.
 * @type {(study: Study, direction: 1 | -1) => Node}
 */
export function siblingOf({ line, current }, direction) {
  const made = line.slice(0, current.moves + 1);
  const chosen = made.findLastIndex((node) => !node.isSafe);
  const near = [...made.slice(chosen).reverse(), ...line.slice(current.moves + 1, current.moves + 2)];
  const node = near.find(({ parent }) => parent && parent.children.length > 1);
  const siblings = node?.parent?.children ?? [];
  return (node && siblings.at((siblings.indexOf(node) + direction) % siblings.length)) ?? current;
}
