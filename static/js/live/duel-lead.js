/** Who is ahead in a duel, in words. */

/** @import {Duel, RivalProgress} from "../play/protocol.js" */
import { counted, formatDuration } from "../format.js";

/** @type {Record<string, string>} */
const ENDS = { resigned: "Gave up", expired: "Out of time", left: "Left" };

/**
 * The kind comes first, so that a narrow panel cannot cut it off. A bot's name says what it is.
 * @param {NonNullable<Duel["rival"]>} rival
 */
export const labelOf = ({ kind, name }) => (kind === "bot" ? name : `${kind === "live" ? "Live" : "Recording"}: ${name}`);

/** @param {RivalProgress} progress */
export function describeRival({ status, cards_home, moves, elapsed_ms }) {
  if (status === "won") return `Finished in ${formatDuration(elapsed_ms ?? 0)}`;
  return status in ENDS ? `${ENDS[status]} · ${cards_home} home` : `${cards_home} home · ${counted(moves, "move")}`;
}

/** @type {(ownHome: number, rival: RivalProgress) => string} */
export function describeLead(ownHome, { status, cards_home }) {
  const lead = ownHome - cards_home;
  if (status === "won") return "They have finished";
  if (status in ENDS) return lead > 0 ? "You have passed them" : `Get ${counted(cards_home + 1, "card")} home to win`;
  if (!lead) return "You are tied";
  return `${lead > 0 ? "You lead" : "They lead"} by ${counted(Math.abs(lead), "card")}`;
}
