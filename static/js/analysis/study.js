/** A `Study`: a tree of moves, one line of it that is on show, and a place on that line. It knows no page. */

/** @import {Frame} from "../replay/timeline.js" */
/** @import {Position} from "../rules/position.js" */
import { gettext, pgettext } from "../i18n.js";
import { framesAfter } from "../replay/timeline.js";
import { HOME, pile } from "../rules/position.js";
import { formatMove, isSafe, parseMove } from "../rules/rules.js";
import { Signal } from "../signal.js";

/**
 * @typedef {object} Links
 * @property {string} move In notation, and empty at the root.
 * @property {boolean} isSafe Whether it sends a safe card home, as autoplay would.
 * @property {Node} [parent]
 * @property {Node[]} children The first goes on with its line, and the others begin branches.
 */
/** @typedef {Frame & Links} Node */
/** @typedef {[after: number, moves: string[]]} Branch It shares `after` moves with the line before it. */

export class Study {
  /** @type {Signal} The tree, the line on show or the place has changed. */
  changed = new Signal();
  /** @type {Signal} A line was not added, since the study has no room for it. */
  overflowed = new Signal();
  /** It counts changes to the tree. */
  version = 0;

  #mostMoves;

  /**
   * @param {Position} position
   * @param {{branches?: Branch[], at?: number, mostMoves?: number}} [written] `at` counts the moves as written.
   */
  constructor(position, { branches = [], at = 0, mostMoves = Infinity } = {}) {
    const [label, caption] = [pgettext("list of moves", "start"), gettext("The start")];
    const start = { position, moves: 0, elapsedMs: 0, label, caption };
    /** @type {Node} */
    this.root = { ...start, move: "", isSafe: false, children: [] };
    this.#mostMoves = mostMoves;
    const [written, along] = [[this.root], [this.root]];
    for (const [after, moves] of branches) {
      along.length = after + 1;
      for (const move of moves) along.push(childOf(along[along.length - 1], move));
      written.push(...along.slice(after + 1));
    }
    this.current = written[at];
    this.line = lineThrough(this.current);
  }

  /** Returns the first move of the branch that the place on show is in, unless that is on the main line. */
  get branch() {
    return pathTo(this.current).findLast(beginsBranch);
  }

  /**
   * Returns the tree as it is written: the main line, and then each branch after the line that it leaves.
   * @returns {{after: number, nodes: Node[]}[]}
   */
  get written() {
    const lines = [{ after: 0, nodes: /** @type {Node[]} */ ([]) }];
    /** @param {Node} node */
    const visit = (node) =>
      node.children.forEach((child, index) => {
        if (index) lines.push({ after: node.moves, nodes: [] });
        lines[lines.length - 1].nodes.push(child);
        visit(child);
      });
    visit(this.root);
    return lines;
  }

  /**
   * Goes to a node, or to so many moves along its line. The line on show stays, if the node is on it.
   * @param {Node} node
   */
  goTo(node, moves = node.moves) {
    this.line = lineThrough(this.line.includes(node) ? this.line[this.line.length - 1] : node);
    this.current = this.line[moves];
    this.changed.emit();
  }

  /**
   * Returns the node that some moves lead to, if the tree has it.
   * @param {string[]} moves
   */
  find(moves) {
    /** @type {Node | undefined} */
    let node = this.root;
    for (const move of moves) node = node?.children.find((child) => child.move === move);
    return node;
  }

  /**
   * Returns whether the place on show is on the way of these moves.
   * @param {string[]} moves
   */
  isAlong(moves) {
    return this.find(moves.slice(0, this.current.moves)) === this.current;
  }

  /**
   * Adds legal moves after a node, and returns the node of the last. It adds none unless all have room.
   * @type {(from: Node, moves: string[]) => Node | undefined}
   */
  add(from, moves) {
    let [node, known] = [from, 0];
    for (let child; (child = node.children.find(({ move }) => move === moves[known])); known++) node = child;
    if (known === moves.length) return node;
    if (this.written.flatMap(({ nodes }) => nodes).length + moves.length - known > this.#mostMoves) {
      return void this.overflowed.emit();
    }
    this.version += 1;
    return moves.slice(known).reduce(childOf, node);
  }

  /**
   * Makes moves from the present place.
   * @param {string[]} moves
   */
  play(moves) {
    const node = this.add(this.current, moves);
    if (node) this.goTo(node);
  }

  /**
   * Shows a line from the start, which is added if need be, and goes so many moves along it.
   * @type {(line: string[], moves: number) => void}
   */
  goAlong(line, moves) {
    const end = this.add(this.root, line);
    if (end) this.goTo(end, moves);
  }

  /** Has the tree drawn afresh, though the place on show is the same. */
  redraw() {
    this.version += 1;
    this.changed.emit();
  }

  /** Makes the line on show the main one. */
  promote() {
    for (const node of this.line) {
      if (node.parent) node.parent.children = [node, ...node.parent.children.filter((other) => other !== node)];
    }
    this.redraw();
  }

  /**
   * Deletes a move of the line on show, with all that follows it, and goes to just before it.
   * @param {Node} [node]
   * @returns {(() => void) | undefined} Puts them back. There is none if there was no move to delete.
   */
  delete(node) {
    const { current, line } = this;
    const parent = node?.parent;
    if (!parent) return undefined;
    const index = parent.children.indexOf(node);
    parent.children.splice(index, 1);
    this.version += 1;
    this.line = lineThrough(parent);
    this.goTo(parent);
    return () => {
      parent.children.splice(index, 0, node);
      this.version += 1;
      this.goTo(line[line.length - 1], current.moves);
    };
  }

  /** Goes back to where the branch on show began, on the line that it leaves. */
  leaveBranch() {
    const parent = this.branch?.parent;
    if (parent) this.goTo(parent.children[0], parent.moves);
  }
}

/** @param {Node} node */
export const beginsBranch = (node) => Boolean(node.parent && node.parent.children[0] !== node);

/**
 * Returns the nodes from the root to this one.
 * @param {Node} node
 */
export function pathTo(node) {
  const path = [node];
  while (path[0].parent) path.unshift(path[0].parent);
  return path;
}

/** @param {Node} node */
export const movesTo = (node) => pathTo(node).slice(1).map(({ move }) => move);

/**
 * Returns the path to a node, and then on by each first child.
 * @param {Node} node
 */
function lineThrough(node) {
  const line = pathTo(node);
  for (let [next] = node.children; next; [next] = next.children) line.push(next);
  return line;
}

/**
 * Returns the child that a legal move leads to, which is added if it is new.
 * @type {(parent: Node, notation: string) => Node}
 */
function childOf(parent, notation) {
  const { position, children } = parent;
  const parsed = parseMove(notation);
  // Onto a card, a count says nothing, and one move must not be two children.
  const move = formatMove(pile(position, parsed.target).length ? { ...parsed, cards: 1 } : parsed);
  const known = children.find((child) => child.move === move);
  if (known) return known;
  const sendsSafe = parsed.target === HOME && isSafe(position, pile(position, parsed.source).slice(-1)[0]);
  const child = { ...framesAfter(parent, [move])[0], move, isSafe: sendsSafe, parent, children: [] };
  children.push(child);
  return child;
}
