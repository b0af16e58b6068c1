/** Who leads a duel, when that changes, and when its last stretch begins. */

/** @import {Duel, RivalProgress} from "../play/protocol.js" */
import { formatDuration } from "../format.js";
import { gettext, ngettext } from "../i18n.js";

/** @typedef {"own" | "rival"} Leader */

// A game is often decided, and finishes by itself, with only half the cards home.
const NEARLY_HOME = 20;
const SHORT_OF_TIME_MS = 120_000;
const MOMENT_MS = 3000;
const BETWEEN_ANNOUNCEMENTS_MS = 20_000;

/** @type {(ownHome: number, rivalHome: number) => Leader | null} */
export const leaderOf = (ownHome, rivalHome) => (ownHome === rivalHome ? null : ownHome > rivalHome ? "own" : "rival");

/**
 * Says who is ahead and by how many cards, or what it takes to beat a rival who has stopped.
 * @type {(ownHome: number, rival: RivalProgress) => string}
 */
export function describeLead(ownHome, { status, cards_home, elapsed_ms }) {
  const lead = ownHome - cards_home;
  if (status === "won") {
    const time = formatDuration(elapsed_ms ?? 0);
    // Translators: "They" is one rival. {time} is such as "4:07". Keep it short.
    return gettext("They won, in {time}", { time });
  }
  if (status !== "playing") {
    // Translators: The reader has more cards home than their one rival, who has stopped. Keep it short.
    if (lead > 0) return gettext("You have passed them");
    return ngettext("{count} more card to win", "{count} more cards to win", 1 - lead);
  }
  // Translators: Both players have as many cards home.
  if (!lead) return gettext("You are level");
  // Translators: By that many cards. Keep it short.
  if (lead > 0) return ngettext("You lead by {count}", "You lead by {count}", lead);
  // Translators: "They" is one rival, who is that many cards ahead. Keep it short.
  return ngettext("They lead by {count}", "They lead by {count}", -lead);
}

/**
 * Returns whether time is short, or someone is close to home while both can still win.
 * @type {(ownHome: number, rival: RivalProgress | null, msLeft: number) => boolean}
 */
export function isLastStretch(ownHome, rival, msLeft) {
  if (msLeft <= SHORT_OF_TIME_MS) return true;
  if (rival?.status === "won") return false;
  return Math.max(ownHome, rival?.status === "playing" ? rival.cards_home : 0) >= NEARLY_HOME;
}

/** Notices the lead changing hands. The first lead that it sees is no change, and nor is a tie. */
export class LeadChanges {
  /** @type {Leader | null} */
  #leader = null;
  /** @type {Leader | null} */
  #announced = null;
  #changedAt = -Infinity;
  #announcedAt = -Infinity;

  /**
   * Returns whether the leader has only just taken over, and whether to say so aloud now.
   * @type {(leader: Leader | null, now: number) => {isNew: boolean, isToBeAnnounced: boolean}}
   */
  see(leader, now) {
    if (!leader) return { isNew: false, isToBeAnnounced: false };
    if (this.#leader && leader !== this.#leader) this.#changedAt = now;
    this.#leader = leader;
    this.#announced ??= leader;
    const isToBeAnnounced = leader !== this.#announced && now - this.#announcedAt >= BETWEEN_ANNOUNCEMENTS_MS;
    if (isToBeAnnounced) [this.#announced, this.#announcedAt] = [leader, now];
    return { isNew: now - this.#changedAt < MOMENT_MS, isToBeAnnounced };
  }
}

/**
 * Returns whether nothing that the player does can change the outcome. A rival's win is told only once the player's
 * own clock has passed it. An attempt that still waits for a person counts again, so it is not lost.
 * @type {(duel: Pick<Duel, "rival_progress" | "open_for_ms">, hasStoppedClock: boolean) => boolean}
 */
export const isLost = ({ rival_progress: progress, open_for_ms: openForMs }, hasStoppedClock) =>
  progress?.status === "won" && openForMs === null && !hasStoppedClock;
