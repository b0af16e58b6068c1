/** Casual games that are dealt in the browser. */

/** @import {KeptGame} from "../keeping/database.js" */
/** @import {State} from "../play/protocol.js" */
import { randomKey } from "../keeping/keeper.js";
import { numberedDeal } from "../rules/deals.js";
import { currentPlayer } from "../site.js";
import { STOCK } from "./stock.js";

const DIFFICULTIES = ["easy", "medium", "hard"];

/** @param {number} number */
const difficultyOf = (number) => DIFFICULTIES.find((name) => name[0] === STOCK[number - 1]) ?? null;

/**
 * A deal that the solver has won: of that difficulty, if it is one.
 * @param {string | null} difficulty
 */
export function winnableDeal(difficulty) {
  const wanted = difficulty && DIFFICULTIES.includes(difficulty) ? [difficulty] : DIFFICULTIES;
  for (;;) {
    const number = 1 + Math.floor(Math.random() * STOCK.length);
    if (wanted.includes(difficultyOf(number) ?? "")) return number;
  }
}

/**
 * @param {number} deal
 * @returns {Omit<KeptGame, "holder" | "keptAt">}
 */
export function dealOffline(deal) {
  /** @type {State} */
  const state = {
    ...numberedDeal(deal),
    type: "state",
    id: "",
    seq: 0,
    ack: null,
    status: "playing",
    kind: "casual",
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
    about: { title: `Deal ${deal}`, difficulty: difficultyOf(deal), leaderboard_url: `/deals/${deal}/` },
    memory: { state, seq: 0, heardAt: Date.now(), unanswered: [] },
  };
}
