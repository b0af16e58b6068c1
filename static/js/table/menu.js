/** The dialogs' shared manners, and the menu's preferences and link. */

/** @import {Preferences} from "../preferences.js" */
/** @import {Notices} from "./notices.js" */
import { copy, linkTo } from "../clipboard.js";
import { bindActions, byId } from "../dom.js";
import { bindPreferenceForm } from "../preferences.js";
import { bindVariantChoices } from "../variant-choice.js";

const DOUBLE_TAP = { ms: 500, px: 24 };

/** @param {{preferences: Preferences, notices: Notices}} table */
export function runMenu({ preferences, notices }) {
  for (const dialog of document.querySelectorAll("dialog")) {
    // A dialog's content fills it, so a click on the element itself is on its backdrop.
    dialog.addEventListener("click", (click) => {
      const isDone = click.target instanceof Element && click.target.closest("button[type=button]");
      if (!isDone && click.target !== dialog) return;
      dialog.close();
      ignoreSecondTap(click);
    });
  }

  bindVariantChoices(preferences);
  bindPreferenceForm(preferences, (outcome) => {
    if (outcome === "unsaved") notices.show("That preference could not be saved. It holds for this game.");
  });

  bindActions({
    async share() {
      const { pathname, search } = byId("deal-link", HTMLAnchorElement);
      notices.show(await copy(linkTo(pathname + search)));
    },
  });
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
