/** Which shortcut a key press is, on any keyboard layout. */

/**
 * The lower-case character or the name of the key. A Latin letter counts wherever the layout puts
 * it. The digit row, and keys that give another alphabet, count by their place on a US keyboard.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function shortcutOf({ key, code, shiftKey }) {
  if (/^[a-z\d?/]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit")) return code.slice(-1);
  if (code === "Slash") return shiftKey ? "?" : "/";
  return code.startsWith("Key") && !/^[ -~]$/.test(key) ? code.slice(-1).toLowerCase() : key;
}
