/** A player's preferences: on the account, or in the browser for a guest. */

import { Signal } from "./signal.js";

const DEFAULTS = {
  autoplay: true,
  one_tap: false,
  four_colour: false,
  left_handed: false,
  sound: false,
  theme: "auto",
};
/** @typedef {typeof DEFAULTS} PreferenceValues */

const STORAGE_KEY = "freecell.preferences";

export class Preferences {
  /** @type {Signal<PreferenceValues>} */
  changed = new Signal();
  #onAccount;
  /** Saves go one at a time, so that the last change is the one that is kept. */
  #saving = Promise.resolve(true);

  /** @param {PreferenceValues | null} [ofAccount] Absent for a guest. */
  constructor(ofAccount) {
    this.#onAccount = Boolean(ofAccount);
    /** @type {PreferenceValues} */
    this.values = { ...DEFAULTS, ...(ofAccount ?? readFromBrowser()) };
    this.#applyTheme();
  }

  /**
   * @param {Partial<PreferenceValues>} changes
   * @returns {Promise<boolean>} Whether they will outlast this page. They apply to it either way.
   */
  async update(changes) {
    this.values = { ...this.values, ...changes };
    this.#applyTheme();
    this.changed.emit(this.values);
    if (!this.#onAccount) return saveInBrowser(this.values);
    return (this.#saving = this.#saving.then(() => saveOnAccount(changes)));
  }

  #applyTheme() {
    document.documentElement.dataset.theme = this.values.theme;
  }
}

/** @param {Partial<PreferenceValues>} changes */
async function saveOnAccount(changes) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const response = await fetch("/api/v1/me/preferences", {
    method: "PATCH",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(changes),
    keepalive: true,
  }).catch(() => null);
  return response?.ok ?? false;
}

/** @returns {Partial<PreferenceValues>} */
export function readFromBrowser() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    return {}; // Storage is blocked, or holds something else.
  }
}

/** @param {PreferenceValues} values */
function saveInBrowser(values) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(values));
    return true;
  } catch {
    return false; // Storage is blocked or full.
  }
}
