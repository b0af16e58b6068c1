/** Signing out leaves nothing of the player in the browser, and asks first if that loses moves. */

import { counted } from "../format.js";
import { unsentMoves } from "./database.js";
import { forgetEverything, tidy } from "./tidying.js";

export function guardSignOut() {
  const form = document.querySelector("form[data-sign-out]");
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const moves = (await tidy()).reduce((sum, game) => sum + unsentMoves(game), 0);
    const warning = `This device has ${counted(moves, "move")} still to send. Sign out, and lose ${moves > 1 ? "them" : "it"}?`;
    if (moves && !confirm(warning)) return;
    await forgetEverything();
    form.submit();
  });
}
