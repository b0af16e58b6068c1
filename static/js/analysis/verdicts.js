/** The engine's verdicts: a sentence on the position, a list of its moves, and marks on the cards. */

/** @import {Board} from "../board/board.js" */
/** @import {MoveInput} from "../table/move-input.js" */
/** @import {Choice, Engine, Outlook} from "./engine.js" */
import { landingFor } from "../board/board.js";
import { byId, create, selectAll, setText } from "../dom.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { legalTargets, moveTo, selectedCards } from "../play/intents.js";
import { abbreviate, shortName } from "../replay/timeline.js";
import { exposedCards } from "../rules/position.js";
import { Refusal } from "../rules/refusal.js";

/** @type {Record<string, string>} */
const SIGNS = { winnable: "✓", lost: "✕", unknown: "…" };

/**
 * Returns the sentence on a position, or "" if the engine has nothing to say.
 * @param {Engine} engine
 */
export function verdictOf({ isOn, outlook, problem }) {
  if (!isOn || (problem && !problem.willPass)) return "";
  if (outlook?.win) {
    const count = outlook.win.moves.length;
    return outlook.win.shortest
      ? ngettext("✓ Wins in {count} move, proved shortest", "✓ Wins in {count} moves, proved shortest", count)
      : ngettext("✓ Wins in {count} move or fewer", "✓ Wins in {count} moves or fewer", count);
  }
  if (outlook?.verdict === "lost") return gettext("✕ Lost: no line wins from here");
  if (problem) return gettext("The engine is waiting");
  return outlook?.isComplete ? gettext("Too hard to call") : gettext("Searching…");
}

/**
 * Lists every legal move with its verdict, or says why there are none. The best also names the cards that would go
 * home after it, for someone who follows with real ones.
 * @type {(engine: Engine, play: (move: string) => void, homeAfter: (move: string) => string[]) => void}
 */
export function listChoices({ isOn, outlook, problem }, play, homeAfter) {
  const why = (problem?.code === "spoiler" && byId("engine-note", HTMLElement).dataset.spoiler) || problem?.message;
  setText("engine-note", isOn ? (why ?? "") : gettext("The engine is off. Think it over, and then switch it on."));
  Object.assign(byId("own-game", HTMLAnchorElement), { hidden: !problem?.url, href: problem?.url ?? "" });
  byId("give-up-rank", HTMLElement).hidden = problem?.reason !== "would_cost_rank";
  byId("add-line", HTMLElement).hidden = !outlook?.win?.moves.length;

  const list = byId("choices", HTMLOListElement);
  list.ariaBusy = String(isOn && !problem && !outlook?.isComplete);
  const focused = list.querySelector(":focus");
  const buttons = (outlook?.choices ?? []).map((choice, index) => {
    const isBest = !index && choice.verdict === "winnable";
    const button = create(
      "button",
      { type: "button", value: choice.move, title: choice.caption, onclick: () => play(choice.move) },
      signOf(choice.verdict),
      create("span", {}, isBest ? choice.caption : choice.label),
      create("small", {}, inWords(choice, outlook?.isComplete)),
    );
    button.classList.toggle("best", isBest);
    const home = isBest ? homeAfter(choice.move).map(shortName).join(" ") : "";
    const then = gettext("Then these go home: {cards}", { cards: home });
    if (home) button.append(create("small", { className: "then truncated" }, then));
    return button;
  });
  list.replaceChildren(...buttons.map((button) => create("li", {}, button)));
  if (focused) (buttons.find(({ value }) => value === focused.getAttribute("value")) ?? buttons[0])?.focus();
}

/** @type {(choice: Choice, isComplete?: boolean) => string} */
function inWords({ verdict, length, shortest }, isComplete) {
  // Translators: Of a move: it wins in so many moves, and no win with it is shorter. There is little room.
  if (length && shortest) return gettext("Wins in {moves}, proved", { moves: length });
  // Translators: Of a move: it wins in so many moves. There is little room.
  if (length) return gettext("Wins in {moves} or fewer", { moves: length });
  if (verdict === "lost") return pgettext("of a move", "Loses");
  return isComplete ? gettext("Not known") : gettext("Not yet known");
}

/** @type {(verdict: string, length?: number | null) => HTMLElement} */
const signOf = (verdict, length) =>
  create("span", { className: `verdict-sign ${verdict}`, ariaHidden: "true" }, `${SIGNS[verdict]}${length ?? ""}`);

/**
 * Marks each pile with its best move, and with a cross as well if another of its moves loses.
 * While cards are picked up, the stylesheet shows the marks on where they can go instead.
 * @type {(board: Board, input: MoveInput, outlook?: Outlook) => void}
 */
export function markCards(board, { position, selection }, outlook) {
  for (const mark of selectAll(".marks", board.element)) mark.remove();
  const choices = outlook?.choices ?? [];

  /** @type {(name: string, className: string, signs: HTMLElement[]) => void} */
  function mark(name, className, signs) {
    const marks = create("span", { className }, ...signs);
    // The last card of a long column may hang over the foot of the felt.
    const foot = (board.placements.get(name)?.y ?? 0) + board.layout.card.height;
    marks.style.marginBottom = `${Math.max(foot - (board.element.parentElement?.clientHeight ?? foot), 0)}px`;
    board.elementOf(name).append(marks);
  }

  for (const { source, card } of exposedCards(position)) {
    const [best, ...others] = choices.filter(({ move }) => move[0] === source);
    if (!best) continue;
    const hasTrap = best.verdict !== "lost" && others.some(({ verdict }) => verdict === "lost");
    mark(card, "marks of-pile", [...(hasTrap ? [signOf("lost")] : []), signOf(best.verdict, best.length)]);
  }
  if (!selection) return;
  const card = selectedCards(position, selection).slice(-1)[0];
  for (const target of legalTargets(position, selection)) {
    const move = moveTo(position, selection, target);
    const choice = !(move instanceof Refusal) && choices.find(({ label }) => label === abbreviate(position, move));
    if (choice) mark(landingFor(position, target, card), "marks of-landing", [signOf(choice.verdict, choice.length)]);
  }
}
