/** A study as an address, which `analysis/addresses.py` describes and reads, and as text that imports. */

/** @import {Position} from "../rules/position.js" */
/** @import {Study} from "./study.js" */
import { DECK, RANKS, SUITS, rankOf, suitOf } from "../rules/cards.js";

/** @typedef {{deal?: number | null, game?: string, secretPath?: string | null}} Source Where a study comes from. */

const BOARD = /^[02-9ATJQK]{4}\.(?:[2-9ATJQK][CDHS]|--){0,7}(?:\.(?:[2-9ATJQK][CDHS])*){6,10}$/;
const MOVES_A_ROW = 20;

/** @param {Position} position */
export const variantText = ({ columns, cells }) => `${columns.length}x${cells.length}`;

/** @param {Position} position */
const topRanks = ({ foundations }) => SUITS.map((suit) => `0${RANKS}`[foundations[suit]]);

/** @param {Position} position */
export function writeBoard(position) {
  const piles = [topRanks(position), position.cells.map((card) => card ?? "--"), ...position.columns];
  return piles.map((cards) => cards.join("")).join(".");
}

/**
 * Reads what `writeBoard` wrote. Cards may be missing, but none may be there twice.
 * @type {(text: string) => Position | undefined}
 */
export function readBoard(text) {
  if (!BOARD.test(text)) return undefined;
  const [cells, ...columns] = text.split(".").slice(1).map((part) => [...(part.match(/../g) ?? [])]);
  const [C, D, H, S] = [...text.slice(0, 4)].map(rankOf);
  const foundations = { C, D, H, S };
  const home = DECK.filter((card) => rankOf(card) <= foundations[suitOf(card)]);
  const placed = [...home, ...cells.filter((card) => card !== "--"), ...columns.flat()];
  if (new Set(placed).size < placed.length) return undefined;
  return { columns, cells: cells.map((card) => (card === "--" ? null : card)), foundations };
}

/**
 * Returns the path and the query that hold a whole study. A start that is secret is left to the path.
 * @type {(study: Study, source?: Source) => string}
 */
export function addressOf(study, { deal, game, secretPath } = {}) {
  const { root, current, written } = study;
  /** @type {Record<string, string>} */
  const start = deal ? { deal: `${deal}`, variant: variantText(root.position) } : { board: writeBoard(root.position) };
  const lines = written.map(({ after, nodes }) => `${after}-${nodes.map(({ move }) => move).join("")}`);
  const at = written.flatMap(({ nodes }) => nodes).indexOf(current) + 1;
  const values = { ...(!secretPath && start), ...(game && { game }), moves: lines.join(".").slice(2), at: String(at) };
  const length = String(Object.values(values).join("").length);
  return `${secretPath || "/analysis/"}?${new URLSearchParams({ length, ...values })}`;
}

/**
 * Returns a start and one line of moves, as text that imports.
 * @type {(start: Position, deal: number | null | undefined, moves: string[]) => string}
 */
export function gameText(start, deal, moves) {
  const board = [
    ["Foundations:", ...topRanks(start).map((rank, index) => `${SUITS[index]}-${rank}`)],
    ["Freecells:", ...start.cells.map((card) => card ?? "-")],
    ...start.columns.map((column) => [":", ...column]),
  ];
  const heading = deal ? [`#${deal}`] : board.map((row) => row.join(" "));
  return [...heading, `Variant: ${variantText(start)}`, "Dialect: explicit", inRows(moves)].join("\n");
}

/**
 * Returns a whole study, as text that imports.
 * @type {(study: Study, deal?: number | null) => string}
 */
export function studyText({ root, written }, deal) {
  const [main, ...branches] = written.map(({ after, nodes }) => ({ after, moves: nodes.map(({ move }) => move) }));
  const others = branches.map(({ after, moves }) => `Branch after ${after}: ${inRows(moves)}`);
  return `${[gameText(root.position, deal, main.moves), ...others].join("\n")}\n`;
}

/** @param {string[]} moves */
const inRows = (moves) => moves.map((move, index) => (index % MOVES_A_ROW ? " " : "\n") + move).join("").slice(1);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/**
 * Puts an address in the browser's bar, in place of this page's.
 * @param {string} address
 */
export function showAddress(address) {
  clearTimeout(retry);
  try {
    history.replaceState(null, "", address);
  } catch {
    // Browsers limit how often it may change. Some throw then, and others do nothing.
  }
  if (location.pathname + location.search !== address) retry = setTimeout(showAddress, 1000, address);
}
