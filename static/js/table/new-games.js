/** The forms that start a casual game. With no connection, it is dealt in the browser. */

import { canOpenOffline } from "../offline/install.js";
import { cookie, isReachable } from "../site.js";

const PATIENCE_MS = 3000;

/** @param {{isOnline: () => boolean, tell: (text: string) => void}} page */
export function guardNewGames({ isOnline, tell }) {
  let isChecked = false;

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    // Not `form.action`, which a field of that name would replace.
    if (!(form instanceof HTMLFormElement) || !form.matches('[action$="/games/new/"]')) return;
    if (isChecked || isOnline()) {
      // The stored table was made with no token.
      Object.assign(form.elements.namedItem("csrfmiddlewaretoken") ?? {}, { value: cookie("csrftoken") });
      isChecked = false;
      return;
    }
    event.preventDefault();
    isChecked = await isReachable(PATIENCE_MS);
    if (isChecked) form.requestSubmit(submitter);
    else if (canOpenOffline() && isCasual(form)) location.assign(`/offline/?new&${choiceIn(new FormData(form, submitter))}`);
    else tell("A new game needs a connection.");
  });
}

/**
 * A mode's own form must not quietly deal a casual game.
 * @param {HTMLFormElement} form
 */
const isCasual = (form) => new FormData(form).has("variant");

/** @param {FormData} form */
const choiceIn = (form) =>
  new URLSearchParams(["deal", "difficulty", "variant"].map((name) => [name, String(form.get(name) ?? "")]));
