/** Reading a key press, on any layout and with an input method on. Every keyboard handler goes through this. */

// The `keyCode` of a key that an input method has taken.
const TAKEN = 229;

/**
 * Returns which shortcut a key press is: its lower-case character, or the name of the key. A Latin letter
 * counts wherever the layout puts it. The digit row, keys that give another alphabet, and keys that an input method
 * has taken count by their place on a US keyboard. In a field, those last are the input method's, and give "".
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey"> & Partial<KeyboardEvent>} event
 */
export function shortcutOf({ key, code = "", shiftKey, keyCode, isComposing, target }) {
  const isTaken = key === "Process" || keyCode === TAKEN || isComposing;
  if (isTaken && target && "selectionStart" in target) return "";
  if (!isTaken && /^[a-z\d?/]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit")) return code.slice(-1);
  if (code === "Slash") return shiftKey ? "?" : "/";
  if (code === "Space") return " ";
  if (code.startsWith("Key") && (isTaken || !/^[ -~]$/.test(key))) return code.slice(-1).toLowerCase();
  return isTaken ? code.replace("Numpad", "") : key;
}
