/** A duel as its table shows it: both players' progress, who is ahead, and the result. */

/** @import {Duel, RivalProgress} from "../play/protocol.js" */
import { byId, setText } from "../dom.js";
import { counted, formatDuration } from "../format.js";
import { untilVisible } from "../pages/pacing.js";
import { tryFetch } from "../site.js";
import { sleep, steadyNow } from "../time.js";
import { followDuel, resultKey, showRivalsCards } from "./duel-feed.js";

/** @type {Record<string, string>} */
const ENDS = { resigned: "Gave up", expired: "Out of time", left: "Left" };

/**
 * Returns a rival's kind and name. The kind comes first, so that a narrow panel cannot cut it off.
 * @param {NonNullable<Duel["rival"]>} rival
 */
const labelOf = ({ kind, name }) => (kind === "bot" ? name : `${kind === "live" ? "Live" : "Recording"}: ${name}`);

/** @param {RivalProgress} progress */
function describeRival({ status, cards_home, moves, elapsed_ms }) {
  if (status === "won") return `Finished in ${formatDuration(elapsed_ms ?? 0)}`;
  return status in ENDS ? `${ENDS[status]} · ${cards_home} home` : `${cards_home} home · ${counted(moves, "move")}`;
}

/**
 * Says who is ahead, and by how many cards.
 * @type {(ownHome: number, rival: RivalProgress) => string}
 */
function describeLead(ownHome, { status, cards_home }) {
  const lead = ownHome - cards_home;
  if (status === "won") return "They have finished";
  if (status in ENDS) return lead > 0 ? "You have passed them" : `Get ${counted(cards_home + 1, "card")} home to win`;
  if (!lead) return "You are tied";
  return `${lead > 0 ? "You lead" : "They lead"} by ${counted(Math.abs(lead), "card")}`;
}

const RETRY_MS = 2000;
const duelId = String(byId("duel-panel", HTMLElement).dataset.duel);
/** @type {Duel | undefined} */
let duel;
let endsAt = NaN;
/** The key of the result that has been asked for. */
let asked = "";

const connection = followDuel(duelId, (update) => {
  duel = update;
  endsAt = steadyNow() + (update.ends_in_ms ?? NaN);
  if (update.phase === "waiting" || update.phase === "over") showResult(resultKey(update));
  tick();
});

/** Redraws both players' progress, the clock and the lead. */
function tick() {
  const ownHome = Number(document.body.dataset.home ?? 0);
  byId("own-bar", HTMLProgressElement).value = ownHome;
  setText("own-progress", `${ownHome} home`);
  // The message about the game's own end can be lost on its way between processes.
  if (!asked && byId("result-dialog", HTMLDialogElement).open) showResult("first");
  if (!duel?.rival) return;
  const { phase, rival, rival_progress: progress } = duel;
  if (phase === "racing") setText("duel-clock", formatDuration(Math.max(endsAt - steadyNow(), 0) + 999));
  byId("duel-left", HTMLElement).hidden = phase !== "racing";
  setText("rival-name", progress ? labelOf(rival) : rival.name);
  byId("rival-bar", HTMLProgressElement).value = progress?.cards_home ?? 0;
  const isCutOff = connection.failures > 0 && phase === "racing";
  const withoutAttempt = duel.unmatched ? "Will not play" : "Plays later";
  const rivalStatus = progress ? describeRival(progress) : withoutAttempt;
  setText("rival-progress", isCutOff ? "Unknown: you are offline" : rivalStatus);
  const lead = progress ? describeLead(ownHome, progress) : "Set a time to beat";
  if (phase === "racing") setText("duel-lead", isCutOff || !(progress || duel.open_for_ms) ? "" : lead);
  setText("duel-message", progress && progress.status !== "playing" ? `${rival.name}: ${describeRival(progress)}` : "");
  showRivalsCards(duel);
}

/**
 * Fetches the duel's result into the dialog, trying again until it comes or a newer one is wanted.
 * @param {string} key
 */
async function showResult(key) {
  if (key === asked) return;
  asked = key;
  while (key === asked) {
    await untilVisible();
    if (key !== asked) return;
    const response = await tryFetch(`/duels/${duelId}/result/`);
    const html = response?.ok && (await response.text().catch(() => ""));
    if (key !== asked || response?.status === 404) return;
    if (html) return insert(html);
    await sleep(RETRY_MS);
  }
}

/**
 * Puts the result into the dialog, and copies its heading to the dialog's own and to the panel.
 * @param {string} html Rendered, and escaped, by the server.
 */
function insert(html) {
  const part = byId("duel-result", HTMLElement);
  part.innerHTML = html;
  const heading = String(part.querySelector("[data-heading]")?.getAttribute("data-heading"));
  byId("result-heading", HTMLElement).dataset.any = heading;
  setText("result-heading", heading);
  setText("duel-lead", heading);
}

setInterval(tick, 200);
