/** The table's preferences, on the account page. */

/** @import {PreferenceValues} from "../preferences.js" */
import { pageConfig, setText } from "../dom.js";
import { bindPreferenceForm } from "../preference-form.js";
import { Preferences } from "../preferences.js";

const SAID = {
  saved: "Saved.",
  waiting: "Kept on this device, and saved to your account when the site can be reached.",
  unsaved: "That could not be saved.",
};

const preferences = new Preferences(/** @type {PreferenceValues} */ (pageConfig()));
bindPreferenceForm(preferences, (outcome) => setText("preferences-saved", SAID[outcome]));
