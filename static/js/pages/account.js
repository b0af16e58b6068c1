/** The table's preferences, on the account page. */

import { setText } from "../dom.js";
import { bindPreferenceForm } from "../preference-form.js";
import { pagePreferences } from "./own-preferences.js";

const SAID = {
  saved: "Saved.",
  waiting: "Kept on this device, and saved to your account when the site can be reached.",
  unsaved: "That could not be saved.",
};

bindPreferenceForm(pagePreferences(), (outcome) => setText("preferences-saved", SAID[outcome]));
