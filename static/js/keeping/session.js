/** Signing in and out, which change whose the kept games are. */

/** @import {Tell} from "./errands.js" */
import { counted } from "../format.js";
import { isReachable } from "../site.js";
import { unsentMoves } from "./database.js";
import { forgetEverything, tidy } from "./tidying.js";

const SIGNING_IN_MS = 15_000;
const PATIENCE_MS = 5000;

/**
 * One at a time, in all tabs, for what can give this browser a new session. Otherwise a game can
 * be stored for a guest whose session is replaced a moment later.
 * @type {<T>(work: () => Promise<T>) => Promise<T>}
 */
export const inTurn = async (work) => (navigator.locks ? await navigator.locks.request("freecell.session", work) : work());

/** @param {Tell} tell */
export function guardSession(tell) {
  onSubmit("form[data-sign-in]", (form) =>
    inTurn(() => {
      form.submit();
      return new Promise((resolve) => setTimeout(resolve, SIGNING_IN_MS)); // or until this page has gone
    }),
  );

  onSubmit("form[data-sign-out]", async (form) => {
    if (!(await isReachable(PATIENCE_MS))) return tell("Signing out needs a connection. You are still signed in.");
    const moves = (await tidy()).reduce((sum, game) => sum + unsentMoves(game), 0);
    const warning = `This device has ${counted(moves, "move")} still to send.`;
    if (moves && !confirm(`${warning} Sign out, and lose ${moves > 1 ? "them" : "it"}?`)) return undefined;
    await forgetEverything();
    return form.submit();
  });
}

/** @type {(selector: string, submit: (form: HTMLFormElement) => Promise<unknown>) => void} */
function onSubmit(selector, submit) {
  const form = document.querySelector(selector);
  if (!(form instanceof HTMLFormElement)) return;
  let isBusy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await submit(form);
    isBusy = false;
  });
}
