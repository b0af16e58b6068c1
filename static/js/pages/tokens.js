/** The page of tokens: making one, and copying one that has just been made. */

import { copy } from "../clipboard.js";
import { byId, setText } from "../dom.js";
import { gettext } from "../i18n.js";

document.getElementById("copy-token")?.addEventListener("click", async () => {
  setText("token-copied", await copy(byId("secret", HTMLElement).innerText, gettext("Copied.")));
});

// A double click would make two tokens, and show only the second.
const maker = document.getElementById("make-token");
if (maker instanceof HTMLButtonElement) maker.form?.addEventListener("submit", () => (maker.disabled = true));

// The back button can bring the page back as it was left.
addEventListener("pagehide", () => {
  document.getElementById("new-token")?.remove();
  maker?.removeAttribute("disabled");
});
