/** Copying links and text to the clipboard, and sending a message. */

import { gettext } from "./i18n.js";

/**
 * Returns the public address of `path`. This page's own origin may mean nothing to another device.
 * @param {string} path
 */
export const linkTo = (path) => (document.documentElement.dataset.linkOrigin ?? location.origin) + path;

/**
 * Copies `text`, and returns what to tell the player.
 * @type {(text: string, done?: string) => Promise<string>}
 */
export async function copy(text, done = gettext("Link copied.")) {
  try {
    await navigator.clipboard.writeText(text);
    return done;
  } catch {
    return copySelected(text) ? done : gettext("Copy this: {text}", { text });
  }
}

/**
 * Opens a touch screen's share sheet, or else copies `text`. Returns what to tell the player, if anything.
 * @param {string} text
 */
export async function send(text) {
  if (matchMedia("(pointer: coarse)").matches) {
    try {
      await navigator.share({ text });
      return "";
    } catch (error) {
      // The player closed the sheet. Any other error means that there is none.
      if (error instanceof DOMException && error.name === "AbortError") return "";
    }
  }
  return copy(text, gettext("Copied. Paste it into a message."));
}

/**
 * Copies `text` by selecting it, since plain http has no `navigator.clipboard`. Returns whether that worked.
 * @param {string} text
 */
function copySelected(text) {
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  Object.assign(field, { className: "visually-hidden", readOnly: true, value: text });
  field.style.position = "fixed"; // Or selecting it would scroll the page.
  // All that is outside a modal dialog is inert.
  (document.querySelector("dialog:modal") ?? document.body).prepend(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
}
