/** Another win of the deal, beside the game's own moves. */

/** @import {Study} from "./study.js" */
import { create } from "../dom.js";
import { framesAfter } from "../replay/timeline.js";

/**
 * Lays the win in a review's `details` beside the game, from where the two part, and makes it a branch.
 * @type {(details: HTMLElement, study: Study, played: string[]) => void}
 */
export function compare(details, study, played) {
  const other = String(details.dataset.line).split(" ");
  const shared = Number(details.dataset.shared);
  const columns = [played, other].map((line) =>
    framesAfter(study.root, line).map(({ moves, label, caption }) => {
      const onclick = () => study.goAlong(line, moves);
      return create("button", { className: "link", type: "button", title: caption, onclick }, label);
    }),
  );
  const rows = Array.from({ length: Math.max(played.length, other.length) }, (_, index) => {
    const cells = columns.map((moves) => create("td", {}, moves[index] ?? ""));
    return create("tr", {}, create("th", { scope: "row" }, String(index + 1)), ...cells);
  });
  details.querySelector("tbody")?.replaceChildren(...rows.slice(shared));
  study.goAlong(played, shared);
  if (study.add(study.root, other)) study.redraw();
}
