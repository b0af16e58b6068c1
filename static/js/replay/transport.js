/** The buttons that step through a line, on the replay and on the analysis board. */

import { buttonsFor, byId } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";

/**
 * Shows whether the line is playing by itself.
 * @param {boolean} isPlaying
 */
export function showPlaying(isPlaying) {
  // Reading out every move of a running line would drown everything else.
  byId("caption", HTMLElement).ariaLive = isPlaying ? "off" : "polite";
  for (const button of buttonsFor("play")) {
    button.ariaLabel = isPlaying ? gettext("Pause") : pgettext("playback", "Play");
    button.querySelector("use")?.setAttribute("href", isPlaying ? "#icon-pause" : "#icon-play");
  }
}
