/** The controls of `templates/parts/preferences.html`. Each saves itself, and nothing else. */

/** @import {Outcome, Preferences} from "./preferences.js" */
import { byId } from "./dom.js";

/** @type {(preferences: Preferences, onSaved: (outcome: Outcome) => void) => void} */
export function bindPreferenceForm(preferences, onSaved) {
  const form = byId("preferences", HTMLFormElement);

  function show() {
    for (const [name, value] of Object.entries(preferences.values)) {
      Object.assign(form.elements.namedItem(name) ?? {}, typeof value === "boolean" ? { checked: value } : { value });
    }
    Object.assign(form.elements.namedItem("autoplay_all") ?? {}, { disabled: !preferences.values.autoplay });
  }

  form.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    const value = target instanceof HTMLInputElement && target.type === "checkbox" ? target.checked : target.value;
    onSaved(await preferences.update({ [target.name]: value }));
  });
  preferences.changed.listen(show);
  show();
}
