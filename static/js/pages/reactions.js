/** Sends the reactions that are tapped, and keeps those on the page as the server would render them now. */

import { selectAll } from "../dom.js";
import { gettext } from "../i18n.js";
import { pagePreferences } from "../preferences.js";
import { apiSend, cookie, isReachable } from "../site.js";
import { sleep, steadyNow } from "../time.js";
import { patchRegion } from "./live-regions.js";
import { fetchPage, jittered } from "./pacing.js";

// Rivals say their piece soon after a game. A page that is left open asks less often.
const [PAUSE_MS, LATER_PAUSE_MS, LATER_AFTER_MS] = [3000, 60_000, 20 * 60_000];
const DIALOG_CHECK_MS = 250;
const UNSENT = gettext("That was not sent, as the site cannot be reached. Try again.");

// A guest's choice is only in the browser. The styles follow it, and the table has read it already.
if (document.body.matches(".page")) pagePreferences();

/** Counts the fetches, so that one which is overtaken is dropped. */
let fetches = 0;

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const group = button?.closest("[data-reactions-to]");
  if (button && group instanceof HTMLElement && !group.ariaBusy) send(group, button.value);
});

document.addEventListener("toggle", revealPhrases, { capture: true }); // it does not bubble

/**
 * Scrolls to the phrases that have just been opened, which can be past a dialog's edge.
 * @param {Event} event
 */
function revealPhrases({ target }) {
  if (target instanceof Element && target.matches(".reactions details[open]")) {
    target.nextElementSibling?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Leaves a reaction, or with "" takes it back, and then shows what stands or why it was not sent.
 * @type {(group: HTMLElement, reaction: string) => Promise<void>}
 */
async function send(group, reaction) {
  group.ariaBusy = "true";
  if (!cookie("csrftoken")) await isReachable();
  const path = `games/${group.dataset.reactionsTo}/reaction`;
  const response = await apiSend(reaction ? "PUT" : "DELETE", path, { reaction });
  const refusal = response?.ok ? null : await response?.json().catch(() => null);
  group.querySelector("output")?.replaceChildren(response?.ok ? "" : (refusal?.message ?? UNSENT));
  if (response?.ok) {
    await refresh();
    group.querySelector("details")?.removeAttribute("open");
    // The button that had the focus has gone.
    if (document.activeElement === document.body || group.contains(document.activeElement)) {
      group.querySelector("summary")?.focus({ preventScroll: true });
    }
  }
  group.ariaBusy = null;
}

/** Fetches the reactions again: from the address that they name, or else with the whole page. */
async function refresh() {
  const number = ++fetches;
  const named = selectAll("[data-source]");
  const fresh = await fetchPage(named[0]?.dataset.source);
  if (!fresh || number !== fetches) return;
  for (const region of named.length ? named : selectAll("[data-reactions-to]")) patchRegion(region, fresh);
}

/** Shows rivals' reactions as they arrive. A guest has no inbox to be told by. */
async function follow() {
  let since = 0;
  for (;;) {
    const region = document.querySelector("[data-source]");
    const isInSight = region && !region.closest("dialog:not([open]), [data-reactions=false]");
    if (isInSight && !document.querySelector("[data-reactions-to][aria-busy]")) {
      since ||= steadyNow();
      await refresh();
      await sleep(jittered(steadyNow() - since < LATER_AFTER_MS ? PAUSE_MS : LATER_PAUSE_MS));
    } else await sleep(DIALOG_CHECK_MS);
  }
}

if (document.querySelector("[data-source]")) follow();
