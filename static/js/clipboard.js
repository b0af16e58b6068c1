/**
 * The address of `path` for another device, to which this page's own may mean nothing.
 * @param {string} path
 */
export const linkTo = (path) => (document.documentElement.dataset.linkOrigin ?? location.origin) + path;

/**
 * Copies `text`, and returns what to tell the player.
 * @type {(text: string, done?: string) => Promise<string>}
 */
export async function copy(text, done = "Link copied.") {
  try {
    await navigator.clipboard.writeText(text);
    return done;
  } catch {
    return copySelected(text) ? done : `Copy this: ${text}`;
  }
}

/**
 * The only way on plain http, as on a home network, where there is no `navigator.clipboard`.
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
