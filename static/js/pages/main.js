/** What ordinary pages do once loaded. Each part looks for its own markup. */

/** @import {Notify} from "../storage/sync.js" */
import { copy, linkTo, send } from "../clipboard.js";
import { create } from "../dom.js";
import { gettext } from "../i18n.js";
import { bindVariantChoices, pagePreferences, readFromBrowser } from "../preferences.js";
import { installWorker } from "../site.js";
import { sendPlace, takePlace } from "../storage/place.js";
import { guardSession, syncStoredGames } from "../storage/sync.js";
import { Refresher } from "./live-regions.js";
import { showLocalTimes } from "./local-times.js";
import { followInbox, followLeaderboard, runCountdown } from "./updates.js";

showLocalTimes(document);
runCountdown();
followLeaderboard();
followInbox();
guardSession(addNotice);
installWorker();
/** @type {Refresher | undefined} */
let unfinishedList;
syncStoredGames((text, onRead) => {
  addNotice(text, onRead);
  refreshNextGame();
});
takePlace();
sendPlace().then((wasSent) => wasSent && refreshNextGame());
const swept = document.querySelector("[data-sweep-ms]");
if (swept instanceof HTMLElement) new Refresher(0, Number(swept.dataset.sweepMs));

if (document.querySelector("[data-chosen], .variant-choice")) bindVariantChoices(pagePreferences());

// It is the last thing on a page, so its choices would open below the window.
const picker = document.querySelector(".language-picker");
picker?.addEventListener("toggle", () => picker.hasAttribute("open") && scrollTo(0, document.body.scrollHeight));

// The sign-up form takes a guest's preferences into the new account.
const carrier = document.querySelector("input[name=preferences]");
if (carrier instanceof HTMLInputElement) carrier.value = JSON.stringify(readFromBrowser());

// A file far past its limit would be refused before the form could say why.
const chooser = document.querySelector("input[data-most-bytes]");
chooser?.addEventListener("change", () => {
  if (!(chooser instanceof HTMLInputElement)) return;
  const { mostBytes, tooLarge = "" } = chooser.dataset;
  chooser.setCustomValidity((chooser.files?.[0]?.size ?? 0) > Number(mostBytes) ? tooLarge : "");
  chooser.reportValidity();
});

document.addEventListener("click", async ({ target }) => {
  const status = document.getElementById("shared");
  if (!(target instanceof HTMLElement) || target.dataset.share === undefined || !status) return;
  const [words, link] = [target.dataset.share, linkTo(target.dataset.path ?? "")];
  const copied = gettext("Copied:");
  const textContent = await (words ? send(`${words}\n${link}`) : copy(link, `${copied}\n${link}`));
  Object.assign(status, { hidden: !textContent, textContent });
});

function refreshNextGame() {
  if (document.getElementById("continue")) (unfinishedList ??= new Refresher(0)).ask();
}

/** @type {Notify} */
function addNotice(text, onRead) {
  const notice = create("p", { className: onRead ? "notice error" : "notice", role: "status", textContent: text });
  const onclick = () => {
    notice.remove();
    onRead?.();
  };
  if (onRead) notice.append(" ", create("button", { className: "button small", textContent: gettext("OK"), onclick }));
  document.getElementById("messages")?.prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}
