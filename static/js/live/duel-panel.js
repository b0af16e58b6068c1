/** A duel as its table shows it: both players' progress, who is ahead, and the result. */

/** @import {Duel} from "../play/protocol.js" */
import { byId, setText } from "../dom.js";
import { formatDuration } from "../format.js";
import { untilVisible } from "../pages/pacing.js";
import { ask } from "../site.js";
import { steadyNow } from "../steady-time.js";
import { editionOf, followDuel, showRivalsCards } from "./duel-feed.js";
import { describeLead, describeRival, labelOf } from "./duel-lead.js";

const RETRY_MS = 2000;
const duelId = String(byId("duel-panel", HTMLElement).dataset.duel);
/** @type {Duel | undefined} */
let duel;
let endsAt = NaN;
/** The edition of the result that has been asked for. */
let asked = "";

const connection = followDuel(duelId, (news) => {
  [duel, endsAt] = [news, steadyNow() + (news.ends_in_ms ?? NaN)];
  if (news.phase === "waiting" || news.phase === "over") showResult(editionOf(news));
  tick();
});

function tick() {
  const ownHome = Number(document.body.dataset.home ?? 0);
  byId("own-bar", HTMLProgressElement).value = ownHome;
  setText("own-progress", `${ownHome} home`);
  // The news of the game's own end can be lost on its way between processes.
  if (!asked && byId("result-dialog", HTMLDialogElement).open) showResult("first");
  if (!duel?.rival) return;
  const { phase, rival, rival_progress: progress } = duel;
  if (phase === "racing") setText("duel-clock", formatDuration(Math.max(endsAt - steadyNow(), 0) + 999));
  byId("duel-left", HTMLElement).hidden = phase !== "racing";
  setText("rival-name", progress ? labelOf(rival) : rival.name);
  byId("rival-bar", HTMLProgressElement).value = progress?.cards_home ?? 0;
  const isCutOff = connection.failures > 0 && phase === "racing";
  setText("rival-progress", isCutOff ? "Unknown: you are offline" : progress ? describeRival(progress) : withoutAttempt(duel));
  const lead = progress ? describeLead(ownHome, progress) : "Set a time to beat";
  if (phase === "racing") setText("duel-lead", isCutOff || !(progress || duel.open_for_ms) ? "" : lead);
  setText("duel-news", progress && progress.status !== "playing" ? `${rival.name}: ${describeRival(progress)}` : "");
  showRivalsCards(duel);
}

/** @param {Duel} duel */
const withoutAttempt = ({ unmatched }) => (unmatched ? "Will not play" : "Plays later");

/** @param {string} edition */
async function showResult(edition) {
  if (edition === asked) return;
  asked = edition;
  while (edition === asked) {
    await untilVisible();
    if (edition !== asked) return;
    const response = await ask(`/duels/${duelId}/result/`);
    const html = response?.ok && (await response.text().catch(() => ""));
    if (edition !== asked || response?.status === 404) return;
    if (html) return insert(html);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {string} html Rendered, and escaped, by the server. */
function insert(html) {
  const part = byId("duel-result", HTMLElement);
  part.innerHTML = html;
  const heading = String(part.querySelector("[data-heading]")?.getAttribute("data-heading"));
  byId("result-heading", HTMLElement).dataset.any = heading;
  setText("result-heading", heading);
  setText("duel-lead", heading);
}

setInterval(tick, 200);
