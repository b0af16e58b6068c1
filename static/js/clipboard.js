/**
 * Copies `text`, and returns what to tell the player.
 * @type {(text: string, done?: string) => Promise<string>}
 */
export async function copy(text, done = "Link copied.") {
  try {
    await navigator.clipboard.writeText(text);
    return done;
  } catch {
    return `Copy this: ${text}`; // The clipboard needs HTTPS and permission.
  }
}
