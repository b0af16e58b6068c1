/** Casual games that are dealt in the browser. */

/** @import {State} from "../play/protocol.js" */
/** @import {StoredGame} from "../storage/database.js" */
import { numberedDeal, parseVariant } from "../rules/deals.js";
import { currentPlayer } from "../site.js";
import { randomKey } from "../storage/game-storage.js";
import { dealTitle } from "../storage/titles.js";
import { STOCK } from "./stock.js";

const STANDARD = "8x4";
const DIFFICULTIES = ["easy", "medium", "hard"];

/** @type {(number: number, variant: string) => string | null} */
function difficultyOf(number, variant) {
  const letter = STOCK[variant]?.join("")[number - 1];
  return DIFFICULTIES.find((name) => name[0] === letter) ?? null;
}

/**
 * Returns the variant asked for if it can be dealt offline, and otherwise the standard one.
 * Any variant can be played by number, but only the offered ones have winnable deals in stock.
 * @type {(name: string | null, isByNumber: boolean) => string}
 */
export function variantToDeal(name, isByNumber) {
  const canBeDealt = isByNumber ? /^([6-9]|10)x[0-7]$/.test(name ?? "") : Object.hasOwn(STOCK, name ?? "");
  return name && canBeDealt ? name : STANDARD;
}

/**
 * Picks at random the number of a deal that the solver has won: of that difficulty, if one is named.
 * @type {(difficulty: string | null, variant: string) => number}
 */
export function winnableDeal(difficulty, variant) {
  const wanted = difficulty && DIFFICULTIES.includes(difficulty) ? [difficulty] : DIFFICULTIES;
  for (const { length } = STOCK[variant].join(""); ; ) {
    const number = 1 + Math.floor(Math.random() * length);
    if (wanted.includes(difficultyOf(number, variant) ?? "")) return number;
  }
}

/**
 * Returns a new casual game, ready to be stored.
 * @param {number} deal
 * @param {string} variant
 * @returns {Omit<StoredGame, "holder" | "keptAt"> & {memory: {state: State}}}
 */
export function dealOffline(deal, variant) {
  const query = variant === STANDARD ? "" : `?variant=${variant}`;
  /** @type {State} */
  const state = {
    ...numberedDeal(deal, parseVariant(variant)),
    type: "state",
    id: "",
    seq: 0,
    ack: null,
    status: "playing",
    kind: "casual",
    variant,
    deal,
    daily: null,
    played: [],
    moves: 0,
    undos: 0,
    elapsed_ms: 0,
    par: null,
    clock_running: true,
    help_allowed: true,
    pause_allowed: true,
    undo_allowed: true,
    contest: false,
    assisted: false,
    ranked: false,
    unranked_reason: "offline",
  };
  return {
    key: randomKey(),
    id: "",
    player: currentPlayer(),
    about: {
      title: dealTitle(deal, variant),
      language: globalThis.document?.documentElement.lang,
      difficulty: difficultyOf(deal, variant),
      leaderboard_url: `/deals/${deal}/${query}`,
    },
    memory: { state, seq: 0, heardAt: Date.now(), unanswered: [] },
  };
}
