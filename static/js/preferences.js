/**
 * A player's preferences, and the controls that change them.
 * The browser stores a guest's, and a copy of an account's for playing offline.
 */

import { byId } from "./dom.js";
import { Signal } from "./signal.js";
import { apiSend, currentPlayer } from "./site.js";

const DEFAULTS = {
  large_print: false,
  autoplay: true,
  autoplay_all: false,
  one_tap: false,
  ask_before_hint: true,
  mark_next: false,
  hide_clock: false,
  hide_scores: false,
  relaxed_daily: false,
  cells_at_bottom: false,
  four_colour: false,
  own_letters: false,
  left_handed: false,
  sound: false,
  reactions: true,
  theme: "auto",
  speed: "normal",
  felt: "green",
  card_back: "red",
  variant: "8x4",
};
/** @typedef {typeof DEFAULTS} PreferenceValues */
/** @typedef {"saved" | "waiting" | "unsaved"} SaveResult Waiting: in the browser, but not yet on the account. */

// An account's add ".<player>", and its changes that are still to be sent ".<player>.unsent".
const STORAGE_KEY = "freecell.preferences";

export class Preferences {
  /** @type {Signal<PreferenceValues>} */
  changed = new Signal();
  values = DEFAULTS;

  #player = currentPlayer();
  #key = this.#player ? `${STORAGE_KEY}.${this.#player}` : STORAGE_KEY;
  #unsentKey = `${this.#key}.unsent`;
  /** Saves go one at a time, so that the last change is the one that is kept. */
  #saving = Promise.resolve(true);

  /** @param {PreferenceValues | null} [ofAccount] Absent for a guest, and with no connection. */
  constructor(ofAccount) {
    const fresh = ofAccount && { ...ofAccount, ...readFromBrowser(this.#unsentKey) };
    if (fresh && this.#player) saveInBrowser(this.#key, fresh);
    this.#take(fresh ?? readFromBrowser(this.#key));
    addEventListener("storage", ({ key, newValue }) => {
      if (key === this.#key && newValue) this.#take(readFromBrowser(key));
    });
    addEventListener("online", () => this.sendUnsent());
    this.sendUnsent();
  }

  /**
   * Applies `changes` to this page at once, and saves them in the browser and on the account.
   * @param {Partial<PreferenceValues>} changes
   * @returns {Promise<SaveResult>}
   */
  async update(changes) {
    this.#take(changes);
    if (this.#player !== currentPlayer()) return "unsaved";
    const isKept = saveInBrowser(this.#key, { ...readFromBrowser(this.#key), ...changes });
    if (!this.#player) return isKept ? "saved" : "unsaved";
    saveInBrowser(this.#unsentKey, { ...readFromBrowser(this.#unsentKey), ...changes });
    if (await this.sendUnsent(isKept ? {} : changes)) return "saved";
    return isKept ? "waiting" : "unsaved";
  }

  /**
   * Sends the account its waiting changes, and returns whether it has them all.
   * @param {Partial<PreferenceValues>} [unkept] Changes that storage had no room for.
   */
  sendUnsent(unkept) {
    const send = async () => {
      const changes = { ...readFromBrowser(this.#unsentKey), ...unkept };
      if (this.#player !== currentPlayer()) return false;
      if (!Object.keys(changes).length) return true;
      const response = await apiSend("PATCH", "me/preferences", changes, { keepalive: true });
      if (!response?.ok) return false;
      const unsent = Object.entries(readFromBrowser(this.#unsentKey));
      const since = unsent.filter(([name, value]) => Reflect.get(changes, name) !== value);
      saveInBrowser(this.#unsentKey, Object.fromEntries(since));
      return true;
    };
    this.#saving = this.#saving.then(send);
    return this.#saving;
  }

  /**
   * Merges `changes` into the values, and applies them to the page.
   * @param {Partial<PreferenceValues>} changes
   */
  #take(changes) {
    this.values = { ...this.values, ...changes };
    const { theme, felt, card_back: back, speed, large_print: largePrint, reactions } = this.values;
    const ownLetters = this.values.own_letters;
    Object.assign(document.documentElement.dataset, { theme, felt, back, speed, largePrint, ownLetters, reactions });
    this.changed.emit(this.values);
  }
}

/** @type {Preferences | undefined} */
let ofPage;

/** Returns the visitor's preferences, on any page but the table. */
export const pagePreferences = () =>
  (ofPage ??= new Preferences(JSON.parse(document.getElementById("account-preferences")?.textContent ?? "null")));

/**
 * Reads preferences from localStorage: a guest's, unless another key is given.
 * @returns {Partial<PreferenceValues>}
 */
export function readFromBrowser(key = STORAGE_KEY) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    return {}; // Storage is blocked, or holds something else.
  }
}

/**
 * Deletes the stored preferences of some accounts.
 * @param {(player: string) => boolean} isGone Picks the accounts. A guest's preferences stay.
 */
export function forgetPreferences(isGone) {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(`${STORAGE_KEY}.`) && isGone(key.split(".")[2])) localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so there are none.
  }
}

/** @type {(key: string, values: object) => boolean} */
export function saveInBrowser(key, values) {
  try {
    localStorage.setItem(key, JSON.stringify(values));
    return true;
  } catch {
    return false; // Storage is blocked or full.
  }
}

/**
 * Binds the controls of `templates/parts/preferences.html`. Each saves itself, and nothing else.
 * @type {(preferences: Preferences, onSaved: (result: SaveResult) => void) => void}
 */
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

/**
 * Keeps the lists of variants, and the forms' hidden fields, in step with the preferred variant.
 * @param {Preferences} preferences
 */
export function bindVariantChoices(preferences) {
  function show() {
    const { variant } = preferences.values;
    for (const field of document.querySelectorAll("input[data-chosen]")) field.setAttribute("value", variant);
    for (const radio of document.querySelectorAll(".variant-choice input")) {
      if (!(radio instanceof HTMLInputElement) || radio.value !== variant) continue;
      radio.checked = true;
      const line = radio.nextElementSibling?.cloneNode(true);
      if (line) radio.closest("details")?.querySelector("summary .variant")?.replaceWith(line);
      // Beside a button that is far from the list, and would otherwise deal a surprise.
      const textContent = radio.dataset.chosenAs;
      Object.assign(document.getElementById("chosen-name") ?? {}, { textContent, hidden: variant === "8x4" });
    }
  }

  // The arrow keys click a radio button too, and then the list has to stay open.
  let isByPointer = false;
  document.addEventListener("pointerdown", () => (isByPointer = true));
  document.addEventListener("keydown", () => (isByPointer = false));
  document.addEventListener("click", ({ target }) => {
    const choice = target instanceof Element && target.closest("[data-remember]");
    if (!choice) return;
    preferences.update({ variant: String(choice.getAttribute("value")) });
    if (isByPointer && choice.matches("input")) choice.closest("details")?.removeAttribute("open");
  });
  preferences.changed.listen(show);
  show();
}
