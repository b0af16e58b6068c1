/** The dialogs' shared manners, and the menu's preferences and link. */

/** @import {Preferences} from "../preferences.js" */
/** @import {Notices} from "./notices.js" */
import { copy, linkTo } from "../clipboard.js";
import { bindActions, byId } from "../dom.js";
import { bindPreferenceForm } from "../preference-form.js";
import { bindVariantChoices } from "../variant-choice.js";

/** @param {{preferences: Preferences, notices: Notices}} table */
export function runMenu({ preferences, notices }) {
  for (const dialog of document.querySelectorAll("dialog")) {
    // A dialog's content fills it, so a click on the element itself is on its backdrop.
    dialog.addEventListener("click", ({ target }) => {
      const isDone = target instanceof Element && target.closest("button[type=button]");
      if (isDone || target === dialog) dialog.close();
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
