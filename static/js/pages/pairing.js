/** Follows a pairing on either device: the page is shown again whenever the step that it waits at has changed. */

import { sleep } from "../time.js";
import { fetchPage } from "./pacing.js";

const PAUSE_MS = 1000;

/** @param {Document | null} page */
const stepOf = (page) => page?.querySelector("[data-step]")?.getAttribute("data-step");

const step = stepOf(document);
const approved = document.querySelector("form[data-approved]");
if (approved instanceof HTMLFormElement) approved.requestSubmit();
else if (step) {
  do await sleep(PAUSE_MS);
  while (stepOf(await fetchPage()) === step);
  location.reload();
}
