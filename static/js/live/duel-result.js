/** A duel's result at the table. The server renders it, and this puts it into the dialog and the panel. */

import { byId, create, setText } from "../dom.js";
import { untilVisible } from "../pages/pacing.js";
import { tryFetch } from "../site.js";
import { sleep } from "../time.js";

const RETRY_MS = 2000;
/** The key of the result that has been asked for. */
let asked = "";

export const hasAskedForResult = () => Boolean(asked);

/**
 * Fetches the result that `key` stands for, trying again until it comes or a newer one is wanted.
 * @type {(duelId: string, key: string) => Promise<void>}
 */
export async function showResult(duelId, key) {
  if (key === asked) return;
  asked = key;
  while (key === asked) {
    await untilVisible();
    if (key !== asked) return;
    const response = await tryFetch(`/duels/${duelId}/result/`);
    const html = response?.ok && (await response.text().catch(() => ""));
    if (key !== asked || response?.status === 404) return;
    if (html) return insert(html);
    await sleep(RETRY_MS);
  }
}

/**
 * Puts each part in its place, and copies the heading to the dialog's own and to the panel.
 * @param {string} html Rendered, and escaped, by the server.
 */
function insert(html) {
  const { content } = create("template", { innerHTML: html });
  const heading = String(content.querySelector("[data-heading]")?.getAttribute("data-heading"));
  for (const part of [...content.children]) byId(part.id, HTMLElement).replaceWith(part);
  byId("result-heading", HTMLElement).dataset.any = heading;
  setText("result-heading", heading);
  setText("duel-lead", heading);
}
