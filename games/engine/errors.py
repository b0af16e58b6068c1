"""The engine's refusals, and their wording.

`static/js/rules/refusal.js` words those of the rules for the browser, and the shared test vectors
hold the two to the same sentences.
"""

from string import Formatter
from typing import Any

from core.refusals import NotAllowed, Refusal
from games.engine.cards import CARD_BY_CODE
from games.engine.piles import pile_name


class _Words(Formatter):
    """A formatter that adds `{field:card}`, `{field:pile}`, and `{field:# noun}` for a count."""

    def format_field(self, value: Any, format_spec: str) -> Any:
        if format_spec == "card":
            return CARD_BY_CODE[value].name
        if format_spec == "pile":
            return pile_name(value)
        if format_spec.startswith("# "):
            return f"{value}{format_spec[1:]}{'' if value == 1 else 's'}"
        return super().format_field(value, format_spec)


# Moves


class MalformedMove(Refusal):
    """Text that is not a move in any position."""

    code = "bad_message"
    wording = (
        "{text!r} is not a move. Write the source (a column's digit or a cell's letter), then the "
        "destination (the same, or h), such as 3a, or 13v2 for two cards to an empty column."
    )


class IllegalMove(Refusal):
    """A well-formed move that the rules forbid in this position."""

    code = "illegal_move"
    formatter = _Words()


class NoSuchPile(IllegalMove):
    code = "bad_message"  # as for any text that is no move in this game
    wording = "There is no {pile:pile}. This game has {columns} columns and {cells:# free cell}."


class EmptySource(IllegalMove):
    wording = "There is no card in {pile:pile}."


class AlreadyThere(IllegalMove):
    wording = "The {card:card} is already in {pile:pile}."


class OneCardOnly(IllegalMove):
    wording = "Only one card at a time can go to {pile:pile}."


class NotNextHome(IllegalMove):
    wording = "The {card:card} cannot go home before the {needed:card}."


class CellTaken(IllegalMove):
    wording = "Free cell {pile} is taken."


class CardDoesNotFit(IllegalMove):
    wording = (
        "The {card:card} does not fit on the {under:card}. Columns build down in alternating "
        "colours."
    )


class RunDoesNotFit(IllegalMove):
    wording = (
        "That run does not fit on the {under:card}. Columns build down in alternating colours."
    )


class WrongCount(IllegalMove):
    wording = "The {under:card} takes {fitting:# card} from there, not {asked}."


class NoSuchRun(IllegalMove):
    wording = "There is no run of {asked} cards in {pile:pile}, only of {longest}."


class RunTooLong(IllegalMove):
    code = "run_too_long"
    wording = (
        "That run has {length} cards. With {cells:# free cell} and {columns:# empty column} you "
        "can move {limit}."
    )


class RunTooLongForEmptyColumn(RunTooLong):
    wording = (
        "That run has {length} cards. With {cells:# free cell} and {columns:# other empty column} "
        "you can move {limit}."
    )


# Commands


class GameOver(NotAllowed):
    wording = "This game is over."


class GamePaused(NotAllowed):
    wording = "The game is paused. Resume it first."


class NotPaused(NotAllowed):
    wording = "The game is not paused."


class NothingToUndo(NotAllowed):
    wording = "There is nothing to undo."


class TooFewToUndo(NotAllowed):
    wording = "You can undo {most} at most, not {asked}."


class NothingToRedo(NotAllowed):
    wording = "There is nothing to redo."


class NotFinishable(NotAllowed):
    wording = "Moves to the foundations alone cannot win from here yet."


# Deals and imports


class NoSuchDeal(Refusal):
    code = "bad_deal"
    wording = "Deal numbers run from {first} to {last:,}."


class NoSuchVariant(Refusal):
    code = "bad_variant"
    wording = (
        "{text!r} is not a variant. Write the columns (6 to 10), an x, and the free cells (0 to "
        "7), such as 8x2."
    )


class UnreadableText(Refusal):
    code = "bad_import"


class AmbiguousDialect(UnreadableText):
    code = "ambiguous_dialect"
    wording = (
        "These moves are legal in both dialects and end differently. Say which is meant: "
        "explicit (every move is written) or catalogue (automatic moves home are left out)."
    )


class ImportTooLarge(UnreadableText):
    wording = "An import can be {kib} KiB at most."


class NoDealOrBoard(UnreadableText):
    wording = (
        "There is no deal or board here. Start with a deal number, such as #617, or with the "
        "cards, such as 7H 10S QD, a column on each line."
    )


class DealMissing(NoDealOrBoard):
    wording = (
        "The deal is missing: line {line} starts the moves. Put its number, such as #617, or its "
        "board above them."
    )


class DealOrMove(NoDealOrBoard):
    wording = (
        "Line {line}: {number} could be the deal or the first move. Write the deal as #{number}, "
        "or put the missing deal above it."
    )


class SeveralDeals(NoDealOrBoard):
    wording = (
        "The deal could be {first} or {second}. Write the right number after a #, on a line of "
        "its own."
    )


class NotText(UnreadableText):
    wording = (
        "Line {line} holds bytes that are not text. An import is plain text, not a picture, an "
        "archive or a word processor's document."
    )


_FC_SOLVE_FLAGS = "Run fc-solve with -p -t -sam -snx, or put the deal above the output of -m -snx."


class SolverGaveNoMoves(UnreadableText):
    wording = f"This is fc-solve's output, but it holds no moves. {_FC_SOLVE_FLAGS}"


class SolverFoundNoWin(UnreadableText):
    wording = (
        "fc-solve found no win, so its output holds no deal and no moves. Import the deal itself. "
        "If it gave up early, run it with -l lg -p -t -sam -snx."
    )


class SolverGaveNoDeal(NoDealOrBoard):
    wording = f"These are fc-solve's moves, but the deal is missing. {_FC_SOLVE_FLAGS}"


class NotASolversMove(UnreadableText):
    wording = "Line {line} is not a move as fc-solve writes one."


class UnreadableSolverOutput(UnreadableText):
    wording = f"{{why}} {_FC_SOLVE_FLAGS}"


class UnreadableWord(UnreadableText):
    """A refusal of one word. Its fields are the line's number, and the word as it was typed."""


class NotACard(UnreadableWord):
    wording = (
        "Line {line}: {word!r} is not a card. Use A, 2 to 10, J, Q and K for the rank, and C, D, H "
        "and S or a symbol for the suit, such as 7H or Q♠."
    )


class NotAFoundation(UnreadableWord):
    wording = "Line {line}: {word!r} is not a foundation, such as H-5."


class NotAMove(UnreadableWord):
    wording = "Line {line}: {word!r} is not a move, such as 3a, 27 or 5h."


class NotAPile(UnreadableWord):
    wording = "Line {line}: {word!r} is not a pile of any variant, counted from 0."


class UnreadInTitle(UnreadableWord):
    wording = (
        "Line {line}: {word!r} could be cards or moves, but was not read as either. Write moves "
        "below the deal or the board, with spaces between them, such as 3a 27 5h. Or take it out."
    )


class VariantInTitle(UnreadableWord):
    wording = (
        "Line {line}: {word!r} may mean another variant. If so, add a line with its columns and "
        "free cells, such as “Variant: 8x2”. If not, take it out."
    )


class PySolNumber(UnreadableText):
    wording = (
        "PySol's games above {last} are other shuffles than Microsoft's, so {number} would be "
        "another deal here. Paste its board instead."
    )


class JsonImport(UnreadableText):
    wording = (
        "This is JSON, which is not read. Enter the deal's number, such as #617, or paste the "
        "cards, a column on each line."
    )


class MarkupImport(UnreadableText):
    wording = (
        "This is XML or HTML, such as a KPat save, which is not read. Enter the deal's number, "
        "such as #617, or paste the cards, a column on each line."
    )


class OtherEncoding(UnreadableText):
    wording = "Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8, or paste its text."


class UnknownDialect(UnreadableText):
    wording = "{name!r} is not a dialect. Choose explicit or catalogue."


class IllegalImportedMove(UnreadableText):
    wording = "Move {number} ({move}) is illegal. {why}"


class IllegalMoveInDeal(IllegalImportedMove):
    wording = "Move {number} ({move}) is illegal. {why} The deal was read as #{deal}."


class IllegalMoveInBranch(UnreadableText):
    wording = "Move {number} ({move}) of branch {branch} is illegal. {why}"


class BranchTooLate(UnreadableText):
    wording = "Branch {branch} begins after move {after}, but the line before it ends at {moves}."


class UnreadableVariant(UnreadableText):
    wording = "Line {line}: {why}"


class TwoVariants(UnreadableText):
    wording = "Line {line} says {said}, but the variant is also given as {given}. Keep one."


_NAME_IT = (
    "For another variant, add a line with its columns and free cells, such as “Variant: 7x5”."
)


class MoveOfOtherVariant(IllegalImportedMove):
    wording = f"Move {{number}} ({{move}}) is illegal. {{why}} {_NAME_IT}"


class FoundationAsF(MoveOfOtherVariant):
    wording = (
        "Move {number} ({move}) is illegal. {why} If f stands for the foundation, write h for it. "
        + _NAME_IT
    )


class TooManyCells(UnreadableText):
    formatter = _Words()
    wording = (
        f"Line {{line}}: there is room for only {{cells:# free cell}} in {{variant}}. {_NAME_IT}"
    )


class OtherColumnCount(UnreadableText):
    wording = (
        "A board in {variant} has {expected} columns, not {columns}. Write a column on each line, "
        "with a lone colon for an empty one, or write rows of {expected}, with -- for each gap. "
        + _NAME_IT
    )


class RowsOrColumns(UnreadableText):
    wording = (
        "These lines could be the board's columns or its rows. If they are columns, start each "
        "with a colon. If they are rows, put the numbers 1 to {columns} on a line above them, and "
        "fill each row to {columns} places with -- for every gap."
    )


class RowOutOfLine(UnreadableText):
    wording = (
        "Line {line}: it is not clear which columns these cards are in. Fill each row to {columns} "
        "places with -- for every gap. If the lines are columns, start each with a colon."
    )


class CardsOnOneLine(UnreadableText):
    wording = (
        "All the cards are on one line, so their columns are not known. Break them into rows of "
        "{columns}, or put a column on each line."
    )


class CellsUnlabelled(UnreadableText):
    wording = (
        "Line {line} may hold the free cells. If it does, start it with “Freecells:”. If not, "
        "start each column with a colon, or number the columns on a line above the rows."
    )


class EmptyColumnUnmarked(UnreadableText):
    wording = (
        "Line {line} has no cards, and the board is short of a column. Write a lone colon for each "
        "empty column."
    )


class ColumnNumberedWrongly(UnreadableText):
    wording = "Line {line}: number the columns from 1 to {columns}, and use each number once."


class CardsRepeated(UnreadableText):
    wording = "The board has {repeated} more than once."


class CardsMissing(UnreadableText):
    wording = "The board has {missing} missing."


class CardsRepeatedAndMissing(UnreadableText):
    wording = "The board has {repeated} more than once, and {missing} missing."
