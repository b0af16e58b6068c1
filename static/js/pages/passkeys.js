/** Has the device make or use a passkey, and sends it with the form that is marked `data-passkey`. */

import { pageConfig } from "../dom.js";
import { gettext } from "../i18n.js";

/**
 * allauth's copy of webauthn-json, which does for older browsers what `PublicKeyCredential.toJSON` does.
 * @type {Record<string, (options: unknown) => Promise<unknown>> & {supported: () => boolean}}
 */
const webauthn = Reflect.get(window, "webauthnJSON");

const NOT_SUPPORTED = gettext("This browser cannot use passkeys. Choose another way.");
const NO_ANSWER = gettext("The site did not answer. Check your connection, wait a minute, and try again.");
const HAS_ONE = gettext("This device has a passkey for your account already.");
/** @type {Record<string, string>} */
const STOPPED = {
  create: gettext("No passkey was made. Try again, or choose another way."),
  get: gettext("No passkey was used. Try again, or choose another way."),
};

const form = document.querySelector("form[data-passkey]");
if (form instanceof HTMLFormElement) {
  const [button, notice] = [form.querySelector("button"), form.querySelector(".notice")];
  button?.addEventListener("click", async () => {
    button.disabled = true;
    const textContent = await send(form);
    if (notice) Object.assign(notice, { hidden: !textContent, textContent });
    button.disabled = false;
  });
}

/**
 * Asks the device and submits the form. Returns what went wrong, if anything did.
 * @param {HTMLFormElement} form
 */
async function send(form) {
  if (!webauthn.supported()) return NOT_SUPPORTED;
  const options = document.getElementById("config") ? pageConfig() : await fetchOptions(form.action);
  if (!options) return NO_ANSWER;
  const action = form.dataset.passkey ?? "";
  try {
    form.credential.value = JSON.stringify(await webauthn[action](options));
  } catch (error) {
    return error instanceof DOMException && error.name === "InvalidStateError" ? HAS_ONE : STOPPED[action];
  }
  form.requestSubmit();
  return "";
}

/**
 * Fetches a challenge for signing in. The page has none, so that a visitor who only looks gets no session.
 * @type {(url: string) => Promise<unknown>}
 */
const fetchOptions = (url) =>
  fetch(url, { headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .then(
      (answer) => answer.request_options,
      () => null,
    );
