/** The visitor's preferences, on any page but the table. */

import { Preferences } from "../preferences.js";

/** @type {Preferences | undefined} */
let preferences;

export const pagePreferences = () =>
  (preferences ??= new Preferences(JSON.parse(document.getElementById("account-preferences")?.textContent ?? "null")));
