/** A puzzle's cards, on a page that leads to it. */

import { Board } from "../board/board.js";
import { byId } from "../dom.js";
import { pagePreferences } from "../preferences.js";

const position = JSON.parse(byId("preview-cards", HTMLScriptElement).text);
new Board(byId("preview", HTMLElement), position).setAppearance(pagePreferences().values);
