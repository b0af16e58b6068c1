/** The table's menu: its preferences, its link and its forms for a new game; and how every dialog closes. */

/** @import {SaveResult} from "../preferences.js" */
/** @import {Notices} from "./notices.js" */
/** @import {Table} from "./table.js" */
import { copy, linkTo } from "../clipboard.js";
import { bindActions, byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { bindPreferenceForm, bindVariantChoices } from "../preferences.js";
import { canOpenOffline, cookie, isReachable } from "../site.js";
import { sleep } from "../time.js";

const DOUBLE_TAP = { ms: 500, px: 24 };
const TIMEOUT_MS = 3000;

/**
 * Binds the menu's controls, and closes any dialog on a click of its backdrop or of a plain button.
 * @param {Table} table
 */
export function runMenu({ controller, connection, preferences, notices }) {
  for (const dialog of document.querySelectorAll("dialog")) {
    // A dialog's content fills it, so a click on the element itself is on its backdrop.
    dialog.addEventListener("click", (click) => {
      const isDone = click.target instanceof Element && click.target.closest("button[type=button]");
      if (!isDone && click.target !== dialog) return;
      dialog.close();
      ignoreSecondTap(click);
    });
  }

  guardLanguagePicker(notices);
  bindVariantChoices(preferences);
  bindPreferenceForm(preferences, (result) => warnIfUnsaved(notices, result));

  bindActions({
    async share() {
      const { pathname, search } = byId("deal-link", HTMLAnchorElement);
      notices.show(await copy(linkTo(pathname + search)));
    },
    async ask() {
      while (!controller.isSaved && connection.status === "online") await sleep(100);
      if (controller.isSaved && (await isReachable(TIMEOUT_MS))) byId("ask", HTMLFormElement).submit();
      else notices.show(gettext("Asking a friend needs a connection."));
    },
  });
}

/**
 * Checks that the site answers before a language is picked, so that the game stays on the table if it does not.
 * @param {Notices} notices
 */
function guardLanguagePicker(notices) {
  const form = document.querySelector(".language-picker form");
  if (!(form instanceof HTMLFormElement)) return;
  let isChecked = false;
  form.addEventListener("submit", async (event) => {
    if (isChecked) return;
    event.preventDefault();
    isChecked = await isReachable(TIMEOUT_MS);
    if (isChecked) return form.requestSubmit(event.submitter);
    form.closest("dialog")?.close();
    notices.show(gettext("Changing the language needs a connection."));
  });
}

/**
 * Tells the player if a preference will not outlast the page.
 * @type {(notices: Notices, result: SaveResult) => void}
 */
export function warnIfUnsaved(notices, result) {
  if (result === "unsaved") notices.show(gettext("That preference could not be saved. It holds for this game."));
}

/**
 * Keeps a double tap that closed a dialog from pressing what lay under it.
 * @param {MouseEvent} first
 */
function ignoreSecondTap(first) {
  /** @param {MouseEvent} event */
  function ignore(event) {
    if (!event.isTrusted || Math.hypot(event.x - first.x, event.y - first.y) > DOUBLE_TAP.px) return;
    event.preventDefault();
    event.stopPropagation();
  }
  const options = { capture: true, signal: AbortSignal.timeout(DOUBLE_TAP.ms) };
  if (!first.detail) return; // it came from the keyboard
  addEventListener("pointerdown", ignore, options);
  addEventListener("click", ignore, options);
}

/**
 * Checks that the site answers before a form starts a game. If it does not, deals a casual one offline.
 * @param {{isOnline: () => boolean, notify: (text: string) => void}} page
 */
export function guardNewGames({ isOnline, notify }) {
  let isChecked = false;

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    // Not `form.action`, which a field of that name would replace.
    if (!(form instanceof HTMLFormElement) || !form.matches('[action$="/games/new/"]')) return;
    if (isChecked || isOnline()) {
      // The offline table was made with no token.
      Object.assign(form.elements.namedItem("csrfmiddlewaretoken") ?? {}, { value: cookie("csrftoken") });
      isChecked = false;
      return;
    }
    event.preventDefault();
    isChecked = await isReachable(TIMEOUT_MS);
    if (isChecked) form.requestSubmit(submitter);
    else if (canOpenOffline() && isCasual(form)) location.assign(offlineAddress(new FormData(form, submitter)));
    else notify(gettext("A new game needs a connection."));
  });
}

/**
 * Returns whether a form asks for a casual game. A mode's own form must not quietly deal one.
 * @param {HTMLFormElement} form
 */
const isCasual = (form) => new FormData(form).has("variant");

/**
 * Returns the address at which the offline page deals the game that a form asks for.
 * @param {FormData} form
 */
function offlineAddress(form) {
  const choice = ["deal", "difficulty", "variant", "in_order"].map((name) => [name, String(form.get(name) ?? "")]);
  return `/offline/?new&${new URLSearchParams(choice)}`;
}
