/** A duel beside its table: both players' foundations, who leads, and the last stretch. */

/** @import {Duel} from "../play/protocol.js" */
/** @import {Leader} from "./duel-lead.js" */
import { byId, prefersReducedMotion, selectAll, setText, setTexts } from "../dom.js";
import { formatDuration } from "../format.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { canFinish } from "../play/game.js";
import { KING, SUITS, cardOf } from "../rules/cards.js";
import { cardName } from "../rules/names.js";
import { cardsHome } from "../rules/position.js";
import { table } from "../table/main.js";
import { steadyNow } from "../time.js";
import { AWAY, PLAYING, followDuel, resultKey, showRivalsCards } from "./duel-feed.js";
import { LeadChanges, describeLead, isLastStretch, isLost, leaderOf } from "./duel-lead.js";
import { hasAskedForResult, showResult } from "./duel-result.js";

/** @type {Record<string, string>} */
const ENDS = {
  won: pgettext("a player's status", "Finished"),
  resigned: gettext("Gave up"),
  expired: gettext("Out of time"),
  left: pgettext("a player's status", "Left"),
};
const TAKEOVERS = {
  own: gettext("You take the lead!"),
  // Translators: "They" is one rival. Keep it short.
  rival: gettext("They take the lead!"),
};
/** @type {Record<string, Leader>} */
const WINNERS = { won: "own", lost: "rival" };
const ALL_HOME = Object.fromEntries(SUITS.map((suit) => [suit, KING]));

const panel = byId("duel-panel", HTMLElement);
const duelId = String(panel.dataset.duel);
const changes = new LeadChanges();
/** @type {Duel | undefined} */
let duel;
let endsAt = NaN;
let hasAnnouncedLastStretch = false;

const connection = followDuel(duelId, (update) => {
  const news = duel ? newsOfRival(duel, update) : "";
  // Translators: {news} is such as "Gave up".
  if (news) setText("duel-message", gettext("{name}: {news}", { name: update.rival?.name ?? "", news }));
  duel = update;
  endsAt = steadyNow() + (update.ends_in_ms ?? NaN);
  if (update.phase === "waiting" || update.phase === "over") showResult(duelId, resultKey(update));
  render();
});
addEventListener("pageshow", ({ persisted }) => persisted && connection.open());

/**
 * Returns what the rival is doing, unless that is simply playing.
 * @param {Duel} duel
 */
function rivalsStatus({ rival_progress: progress, rival_away: isAway, unmatched }) {
  // Translators: Under the name of a rival who has been challenged.
  if (!progress) return unmatched ? gettext("Will not play") : gettext("Plays later");
  return ENDS[progress.status] ?? (isAway ? AWAY : "");
}

/** @type {(before: Duel, now: Duel) => string} */
function newsOfRival(before, now) {
  if (rivalsStatus(before) === rivalsStatus(now)) return "";
  return rivalsStatus(now) || PLAYING;
}

function render() {
  const { position } = table.controller.game;
  const ownHome = cardsHome(position);
  showHome("own", ownHome, position.foundations);
  // The message about the game's own end can be lost on its way between processes.
  if (!hasAskedForResult() && byId("result-dialog", HTMLDialogElement).open) showResult(duelId, "first");
  if (!duel) return;
  const progress = duel.rival_progress;
  const isCutOff = connection.failures > 0 && duel.phase === "racing";
  showHome("rival", progress?.cards_home ?? null, progress?.status === "won" ? ALL_HOME : progress?.foundations);
  setText("rival-doing", isCutOff ? "" : rivalsStatus(duel));
  byId("rival-side", HTMLElement).classList.toggle("absent", isCutOff || duel.rival_away);
  showRivalsCards(duel);
  showLead(duel, ownHome, isCutOff);
  showTime(duel, ownHome);
  if (isLost(duel, canFinish(table.controller.game))) {
    setText("give-up-warning", gettext("Your rival has won this duel already. You can stop here, or finish the deal."));
    byId("undo-instead", HTMLElement).hidden = true;
  }
}

/**
 * Shows a player's count and foundations. Either may be unknown.
 * @type {(side: Leader, home: number | null, foundations?: Record<string, number> | null) => void}
 */
function showHome(side, home, foundations) {
  const [piles] = selectAll(`#${side}-side .foundations`);
  setTexts(`#${side}-side .home`, String(home ?? ""));
  piles.classList.toggle("unknown", Boolean(home && !foundations));
  const tops = SUITS.flatMap((suit) => (foundations?.[suit] ? [cardOf(foundations[suit], suit)] : []));
  const count = ngettext("{count} card home", "{count} cards home", home ?? 0);
  const label = [count, ...tops.map(cardName)].join(pgettext("list", ", "));
  if (piles.ariaLabel === label) return;
  piles.ariaLabel = label;
  for (const pile of selectAll("[data-foundation]", piles)) {
    const rank = tops.find((card) => card[1] === pile.dataset.foundation)?.[0] ?? "";
    if (rank === (pile.dataset.top ?? "")) continue;
    pile.dataset.top = rank;
    pile.querySelector(".top-rank")?.setAttribute("href", `#rank-${rank}`);
    if (!prefersReducedMotion()) pile.animate({ scale: [1.3, 1] }, 300);
  }
}

/** @type {(duel: Duel, ownHome: number, isCutOff: boolean) => void} */
function showLead({ phase, outcome, rival_progress: progress, open_for_ms: openForMs }, ownHome, isCutOff) {
  const byCards = progress && !isCutOff ? leaderOf(ownHome, progress.cards_home) : null;
  const leader = phase === "over" ? WINNERS[outcome ?? ""] : byCards;
  for (const side of ["own", "rival"]) byId(`${side}-side`, HTMLElement).classList.toggle("leads", side === leader);
  const isContested = phase === "racing" && progress?.status === "playing";
  const { isNew, isToBeAnnounced } = changes.see(isContested ? byCards : null, steadyNow());
  panel.classList.toggle("takeover", isNew);
  panel.classList.toggle("moving", !prefersReducedMotion());
  if (phase !== "racing") return;
  if (isToBeAnnounced && byCards) setText("duel-message", TAKEOVERS[byCards]);
  if (isCutOff) setText("duel-lead", gettext("You are offline"));
  else if (isNew && byCards) setText("duel-lead", TAKEOVERS[byCards]);
  else if (progress) setText("duel-lead", describeLead(ownHome, progress));
  else setText("duel-lead", openForMs ? gettext("Set a time to beat") : "");
}

/** @type {(duel: Duel, ownHome: number) => void} */
function showTime({ phase, rival_progress: progress }, ownHome) {
  const msLeft = Math.max(endsAt - steadyNow(), 0);
  const isLate = phase === "racing" && isLastStretch(ownHome, progress, msLeft);
  byId("duel-left", HTMLElement).hidden = phase !== "racing";
  if (phase === "racing") setText("duel-clock", formatDuration(msLeft + 999));
  byId("last-stretch", HTMLElement).hidden = !isLate;
  panel.classList.toggle("late", isLate);
  if (isLate && !hasAnnouncedLastStretch) {
    const time = formatDuration(msLeft);
    // Translators: The duel is near its end. {time} is such as "1:45".
    setText("duel-message", gettext("Last stretch. {time} left.", { time }));
  }
  hasAnnouncedLastStretch ||= isLate;
}

setInterval(render, 200);
