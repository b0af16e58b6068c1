/** The account page: the table's preferences. */

import { setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { bindPreferenceForm, pagePreferences } from "../preferences.js";

const SAID = {
  saved: gettext("Saved."),
  waiting: gettext("Kept on this device, and saved to your account when the site can be reached."),
  unsaved: gettext("That could not be saved."),
};

bindPreferenceForm(pagePreferences(), (outcome) => setText("preferences-saved", SAID[outcome]));
