/**
 * Copies `text`, and returns what to tell the player.
 * @type {(text: string, what?: string) => Promise<string>}
 */
export async function copy(text, what = "Link") {
  try {
    await navigator.clipboard.writeText(text);
    return `${what} copied.`;
  } catch {
    return `Copy this: ${text}`; // The clipboard needs HTTPS and permission.
  }
}
