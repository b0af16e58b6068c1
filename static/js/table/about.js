/** Which game this is. The site's table has most of it already, and the stored one has none. */

/** @import {Table} from "./table.js" */
import { byId, setText } from "../dom.js";
import { capitalised } from "../format.js";
import { read } from "../site.js";

/** @param {Table} table */
export function showAbout({ controller, connection, keeper }) {
  function show() {
    const { title, difficulty, has_deadline, give_up_warning, leaderboard_url, is_exercise } = keeper.game.about;
    document.title = `${title} · ${document.documentElement.dataset.siteName}`;
    for (const element of document.querySelectorAll(".game-title")) element.textContent = title;
    for (const element of document.querySelectorAll(".difficulty")) {
      element.textContent = difficulty && capitalised(difficulty);
    }
    // A game with a deadline would run on unseen behind a new one, and a contest would seem skipped.
    for (const element of document.querySelectorAll(".starts-a-game")) {
      element.toggleAttribute("hidden", Boolean(has_deadline || is_exercise) || controller.state.contest);
    }
    document.getElementById("undo-instead")?.toggleAttribute("hidden", !controller.state.undo_allowed);
    if (give_up_warning) setText("give-up-warning", give_up_warning);
    byId("deal-links", HTMLElement).hidden = !leaderboard_url;
    if (leaderboard_url) byId("deal-link", HTMLAnchorElement).href = leaderboard_url;
  }

  let hasAsked = Boolean(keeper.game.about.is_exercise); // a position has no difficulty
  connection.statusChanged.listen(async (status) => {
    if (status !== "online" || hasAsked || keeper.game.about.difficulty) return;
    const answer = await read(`games/${controller.state.id}/difficulty`);
    hasAsked = Boolean(answer);
    if (answer?.difficulty) keeper.update({ about: { ...keeper.game.about, difficulty: answer.difficulty } });
    show();
  });
  show();
}
