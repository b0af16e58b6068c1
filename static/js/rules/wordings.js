/** The code and the sentence of each of the rules' refusals. `scripts/messages` writes this file. */

import { gettext } from "../i18n.js";

export const WORDINGS = {
  no_such_pile: ["bad_message", gettext("There is no {pile}. This game has {columns} columns and {cells}.")],
  empty_source: ["illegal_move", gettext("There is no card in {pile:the}.")],
  already_there: ["illegal_move", gettext("{card:The} is already in {pile:the}.")],
  one_card_only: ["illegal_move", gettext("Only one card at a time can go to {pile:the}.")],
  not_next_home: ["illegal_move", gettext("{card:The} cannot go home before {needed:the}.")],
  cell_taken: ["illegal_move", gettext("{pile:The} is taken.")],
  card_does_not_fit: ["illegal_move", gettext("{card:The} does not fit on {under:the}. Columns build down in alternating colours.")],
  run_does_not_fit: ["illegal_move", gettext("That run does not fit on {under:the}. Columns build down in alternating colours.")],
  wrong_count: ["illegal_move", gettext("{under:The} takes {fitting} from there, not {asked}.")],
  no_such_run: ["illegal_move", gettext("There is no run of {asked} cards in {pile:the}, only of {longest}.")],
  run_too_long: ["run_too_long", gettext("That run has {length} cards. With {cells} and {columns} you can move {limit}.")],
  run_too_long_for_empty_column: ["run_too_long", gettext("That run has {length} cards. With {cells} and {columns} you can move {limit}.")],
  game_over: ["not_allowed", gettext("This game is over.")],
  game_paused: ["not_allowed", gettext("The game is paused. Resume it first.")],
  not_paused: ["not_allowed", gettext("The game is not paused.")],
  nothing_to_undo: ["not_allowed", gettext("There is nothing to undo.")],
  too_few_to_undo: ["not_allowed", gettext("You can undo {most} at most, not {asked}.")],
  nothing_to_redo: ["not_allowed", gettext("There is nothing to redo.")],
  not_finishable: ["not_allowed", gettext("Moves to the foundations alone cannot win from here yet.")],
  no_pause: ["not_allowed", gettext("This game cannot be paused.")],
  no_undo: ["not_allowed", gettext("Moves cannot be taken back in this game.")],
  no_help: ["not_allowed", gettext("The solver does not help in this game.")],
  too_many_commands: ["not_allowed", gettext("A game takes {most:,} commands at most. You can still finish or give up.")],
};
