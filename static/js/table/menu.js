/** The dialogs' shared manners, and the menu's preferences and link. */

/** @import {Preferences} from "../preferences.js" */
/** @import {Notices} from "./notices.js" */
import { copy } from "../clipboard.js";
import { bindActions, byId } from "../dom.js";

/** @param {{preferences: Preferences, notices: Notices}} table */
export function runMenu({ preferences, notices }) {
  for (const dialog of document.querySelectorAll("dialog")) {
    // A dialog's content fills it, so a click on the element itself is on its backdrop.
    dialog.addEventListener("click", ({ target }) => {
      const isDone = target instanceof Element && target.closest("button[type=button]");
      if (isDone || target === dialog) dialog.close();
    });
  }

  const form = byId("preferences", HTMLFormElement);
  for (const [name, value] of Object.entries(preferences.values)) {
    const control = form.elements.namedItem(name);
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
    const property = control instanceof HTMLInputElement ? "checked" : "value";
    Object.assign(control, { [property]: value });
    control.addEventListener("change", async () => {
      const saved = await preferences.update({ [name]: Reflect.get(control, property) });
      if (!saved) notices.show("That preference could not be saved. It holds for this game.");
    });
  }

  bindActions({
    share: async () => notices.show(await copy(byId("deal-link", HTMLAnchorElement).href)),
  });
}
