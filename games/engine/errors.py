"""The engine's refusals, and their wording.

`scripts/messages` copies those of the rules for the browser, to `static/js/rules/wordings.js`.
"""

from core.refusals import NotAllowed, Refusal
from core.words import gettext, gettext_noop, npgettext
from games.engine.cards import CARD_BY_CODE
from games.engine.names import card_name, pile_name


def _free_cells(count: int) -> str:
    text = npgettext("in a refusal", "{count} free cell", "{count} free cells", count)
    return text.format(count=count)


def _cards(count: int) -> str:
    return npgettext("in a refusal", "{count} card", "{count} cards", count).format(count=count)


def _empty_columns(count: int) -> str:
    text = npgettext("in a refusal", "{count} empty column", "{count} empty columns", count)
    return text.format(count=count)


def _other_empty_columns(count: int) -> str:
    text = npgettext(
        "in a refusal", "{count} other empty column", "{count} other empty columns", count
    )
    return text.format(count=count)


def named_if_alone(codes: str) -> str:
    """Adds its name to a lone card's code: "AH (the Ace of hearts)". A name there is replaced."""
    card = CARD_BY_CODE.get(codes.partition(" (")[0])
    # Translators: A card as it is typed, such as AH, and then its name.
    return gettext("{code} ({card:the})").format(code=card, card=card_name(card)) if card else codes


# Moves


class MalformedMove(Refusal):
    """Text that is not a move in any position."""

    code = "bad_message"
    wording = gettext_noop(
        "{text!r} is not a move. Write the source (a column's digit or a cell's letter), then the "
        "destination (the same, or h), such as 3a, or 13v2 for two cards to an empty column."
    )


class IllegalMove(Refusal):
    """A well-formed move that the rules forbid in this position."""

    code = "illegal_move"
    phrases = {
        **dict.fromkeys(("card", "under", "needed"), lambda code: card_name(CARD_BY_CODE[code])),
        "pile": pile_name,
        "cells": _free_cells,
        "fitting": _cards,
    }


class NoSuchPile(IllegalMove):
    code = "bad_message"  # as for any text that is no move in this game
    wording = gettext_noop("There is no {pile}. This game has {columns} columns and {cells}.")


class EmptySource(IllegalMove):
    wording = gettext_noop("There is no card in {pile:the}.")


class AlreadyThere(IllegalMove):
    wording = gettext_noop("{card:The} is already in {pile:the}.")


class OneCardOnly(IllegalMove):
    wording = gettext_noop("Only one card at a time can go to {pile:the}.")


class NotNextHome(IllegalMove):
    wording = gettext_noop("{card:The} cannot go home before {needed:the}.")


class CellTaken(IllegalMove):
    wording = gettext_noop("{pile:The} is taken.")


class CardDoesNotFit(IllegalMove):
    wording = gettext_noop(
        "{card:The} does not fit on {under:the}. Columns build down in alternating colours."
    )


class RunDoesNotFit(IllegalMove):
    wording = gettext_noop(
        "That run does not fit on {under:the}. Columns build down in alternating colours."
    )


class WrongCount(IllegalMove):
    wording = gettext_noop("{under:The} takes {fitting} from there, not {asked}.")


class NoSuchRun(IllegalMove):
    wording = gettext_noop("There is no run of {asked} cards in {pile:the}, only of {longest}.")


class RunTooLong(IllegalMove):
    code = "run_too_long"
    phrases = {"cells": _free_cells, "columns": _empty_columns}
    # Translators: {cells} is "2 free cells", and {columns} is "1 empty column".
    wording = gettext_noop(
        "That run has {length} cards. With {cells} and {columns} you can move {limit}."
    )


class RunTooLongForEmptyColumn(RunTooLong):
    phrases = {"cells": _free_cells, "columns": _other_empty_columns}
    wording = gettext_noop(
        "That run has {length} cards. With {cells} and {columns} you can move {limit}."
    )


# Commands


class GameOver(NotAllowed):
    wording = gettext_noop("This game is over.")


class GamePaused(NotAllowed):
    wording = gettext_noop("The game is paused. Resume it first.")


class NotPaused(NotAllowed):
    wording = gettext_noop("The game is not paused.")


class NothingToUndo(NotAllowed):
    wording = gettext_noop("There is nothing to undo.")


class TooFewToUndo(NotAllowed):
    wording = gettext_noop("You can undo {most} at most, not {asked}.")


class NothingToRedo(NotAllowed):
    wording = gettext_noop("There is nothing to redo.")


class NotFinishable(NotAllowed):
    wording = gettext_noop("Moves to the foundations alone cannot win from here yet.")


# Deals and imports


class NoSuchDeal(Refusal):
    code = "bad_deal"
    wording = gettext_noop("Deal numbers run from {first} to {last:,}.")


class NoSuchVariant(Refusal):
    code = "bad_variant"
    wording = gettext_noop(
        "{text!r} is not a variant. Write the columns (6 to 10), an x, and the free cells (0 to "
        "7), such as 8x2."
    )


class UnreadableText(Refusal):
    code = "bad_import"


class AmbiguousDialect(UnreadableText):
    code = "ambiguous_dialect"
    # Translators: Leave "explicit" and "catalogue" as they are: they are typed.
    wording = gettext_noop(
        "These moves are legal in both dialects and end differently. Say which is meant: "
        "explicit (every move is written) or catalogue (automatic moves home are left out)."
    )


class ImportTooLarge(UnreadableText):
    wording = gettext_noop("An import can be {kib} KiB at most.")


class NoDealOrBoard(UnreadableText):
    wording = gettext_noop(
        "There is no deal or board here. Start with a deal number, such as #617, or with the "
        "cards, such as 7H 10S QD, a column on each line."
    )


class DealMissing(NoDealOrBoard):
    wording = gettext_noop(
        "The deal is missing: line {line} starts the moves. Put its number, such as #617, or its "
        "board above them."
    )


class DealOrMove(NoDealOrBoard):
    wording = gettext_noop(
        "Line {line}: {number} could be the deal or the first move. Write the deal as #{number}, "
        "or put the missing deal above it."
    )


class SeveralDeals(NoDealOrBoard):
    wording = gettext_noop(
        "The deal could be {first} or {second}. Write the right number after a #, on a line of "
        "its own."
    )


class NotText(UnreadableText):
    wording = gettext_noop(
        "Line {line} holds bytes that are not text. An import is plain text, not a picture, an "
        "archive or a word processor's document."
    )


class SolverGaveNoMoves(UnreadableText):
    # Translators: fc-solve is a program. Leave its options as they are.
    wording = gettext_noop(
        "This is fc-solve's output, but it holds no moves. Run fc-solve with -p -t -sam -snx, or "
        "put the deal above the output of -m -snx."
    )


class SolverFoundNoWin(UnreadableText):
    wording = gettext_noop(
        "fc-solve found no win, so its output holds no deal and no moves. Import the deal itself. "
        "If it gave up early, run it with -l lg -p -t -sam -snx."
    )


class SolverGaveNoDeal(NoDealOrBoard):
    wording = gettext_noop(
        "These are fc-solve's moves, but the deal is missing. Run fc-solve with -p -t -sam -snx, "
        "or put the deal above the output of -m -snx."
    )


class NotASolversMove(UnreadableText):
    wording = gettext_noop("Line {line} is not a move as fc-solve writes one.")


class UnreadableSolverOutput(UnreadableText):
    # Translators: {why} is a sentence on what could not be read.
    wording = gettext_noop(
        "{why} Run fc-solve with -p -t -sam -snx, or put the deal above the output of -m -snx."
    )


class UnreadableWord(UnreadableText):
    """A refusal of one word. Its fields are the line's number, and the word as it was typed."""


class NotACard(UnreadableWord):
    # Translators: Leave the letters as they are: they are typed.
    wording = gettext_noop(
        "Line {line}: {word!r} is not a card. Use A, 2 to 10, J, Q and K for the rank, and C, D, H "
        "and S or a symbol for the suit, such as 7H or Q♠."
    )


class NotAFoundation(UnreadableWord):
    wording = gettext_noop("Line {line}: {word!r} is not a foundation, such as H-5.")


class NotAMove(UnreadableWord):
    wording = gettext_noop("Line {line}: {word!r} is not a move, such as 3a, 27 or 5h.")


class NotAPile(UnreadableWord):
    wording = gettext_noop("Line {line}: {word!r} is not a pile of any variant, counted from 0.")


class UnreadInTitle(UnreadableWord):
    wording = gettext_noop(
        "Line {line}: {word!r} could be cards or moves, but was not read as either. Write moves "
        "below the deal or the board, with spaces between them, such as 3a 27 5h. Or take it out."
    )


class VariantInTitle(UnreadableWord):
    # Translators: Leave “Variant: 8x2” as it is: it is read in English.
    wording = gettext_noop(
        "Line {line}: {word!r} may mean another variant. If so, add a line with its columns and "
        "free cells, such as “Variant: 8x2”. If not, take it out."
    )


class PySolNumber(UnreadableText):
    wording = gettext_noop(
        "PySol's games above {last} are other shuffles than Microsoft's, so {number} would be "
        "another deal here. Paste its board instead."
    )


class JsonImport(UnreadableText):
    wording = gettext_noop(
        "This is JSON, which is not read. Enter the deal's number, such as #617, or paste the "
        "cards, a column on each line."
    )


class MarkupImport(UnreadableText):
    wording = gettext_noop(
        "This is XML or HTML, such as a KPat save, which is not read. Enter the deal's number, "
        "such as #617, or paste the cards, a column on each line."
    )


class OtherEncoding(UnreadableText):
    wording = gettext_noop(
        "Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8, or paste its text."
    )


class UnknownDialect(UnreadableText):
    # Translators: Leave "explicit" and "catalogue" as they are: they are typed.
    wording = gettext_noop("{name!r} is not a dialect. Choose explicit or catalogue.")


class IllegalImportedMove(UnreadableText):
    # Translators: {move} is such as "3a", and {why} is a sentence.
    wording = gettext_noop("Move {number} ({move}) is illegal. {why}")


class IllegalMoveInDeal(IllegalImportedMove):
    wording = gettext_noop("Move {number} ({move}) is illegal. {why} The deal was read as #{deal}.")


class IllegalMoveInBranch(UnreadableText):
    wording = gettext_noop("Move {number} ({move}) of branch {branch} is illegal. {why}")


class BranchTooLate(UnreadableText):
    wording = gettext_noop(
        "Branch {branch} begins after move {after}, but the line before it ends at {moves}."
    )


class UnreadableVariant(UnreadableText):
    wording = gettext_noop("Line {line}: {why}")


class TwoVariants(UnreadableText):
    wording = gettext_noop(
        "Line {line} says {said}, but the variant is also given as {given}. Keep one."
    )


class MoveOfOtherVariant(IllegalImportedMove):
    # Translators: {why} is a sentence. Leave “Variant: 7x5” as it is: it is read in English.
    wording = gettext_noop(
        "Move {number} ({move}) is illegal. {why} For another variant, add a line with its columns "
        "and free cells, such as “Variant: 7x5”."
    )


class FoundationAsF(MoveOfOtherVariant):
    # Translators: {why} is a sentence. Leave “Variant: 7x5” as it is: it is read in English.
    wording = gettext_noop(
        "Move {number} ({move}) is illegal. {why} If f stands for the foundation, write h for it. "
        "For another variant, add a line with its columns and free cells, such as “Variant: 7x5”."
    )


class TooManyCells(UnreadableText):
    phrases = {"cells": _free_cells}
    # Translators: {cells} is "2 free cells", {variant} "8x2". Leave “Variant: 7x5” as it is.
    wording = gettext_noop(
        "Line {line}: there is room for only {cells} in {variant}. For another variant, add a line "
        "with its columns and free cells, such as “Variant: 7x5”."
    )


class OtherColumnCount(UnreadableText):
    # Translators: {variant} is such as "8x4". Leave “Variant: 7x5” as it is.
    wording = gettext_noop(
        "A board in {variant} has {expected} columns, not {columns}. Write a column on each line, "
        "with a lone colon for an empty one, or write rows of {expected}, with -- for each gap. "
        "For another variant, add a line with its columns and free cells, such as “Variant: 7x5”."
    )


class RowsOrColumns(UnreadableText):
    wording = gettext_noop(
        "These lines could be the board's columns or its rows. If they are columns, start each "
        "with a colon. If they are rows, put the numbers 1 to {columns} on a line above them, and "
        "fill each row to {columns} places with -- for every gap."
    )


class RowOutOfLine(UnreadableText):
    wording = gettext_noop(
        "Line {line}: it is not clear which columns these cards are in. Fill each row to {columns} "
        "places with -- for every gap. If the lines are columns, start each with a colon."
    )


class CardsOnOneLine(UnreadableText):
    wording = gettext_noop(
        "All the cards are on one line, so their columns are not known. Break them into rows of "
        "{columns}, or put a column on each line."
    )


class CellsUnlabelled(UnreadableText):
    # Translators: Leave “Freecells:” as it is: it is read in English.
    wording = gettext_noop(
        "Line {line} may hold the free cells. If it does, start it with “Freecells:”. If not, "
        "start each column with a colon, or number the columns on a line above the rows."
    )


class EmptyColumnUnmarked(UnreadableText):
    wording = gettext_noop(
        "Line {line} has no cards, and the board is short of a column. Write a lone colon for each "
        "empty column."
    )


class ColumnNumberedWrongly(UnreadableText):
    wording = gettext_noop(
        "Line {line}: number the columns from 1 to {columns}, and use each number once."
    )


class NotOneDeck(UnreadableText):
    phrases = dict.fromkeys(("repeated", "missing"), named_if_alone)


class CardsRepeated(NotOneDeck):
    # Translators: A value is one card or several: "AH (the Ace of hearts)", or "AH 7S".
    wording = gettext_noop("The board has {repeated} more than once.")


class CardsMissing(NotOneDeck):
    # Translators: A value is one card or several: "AH (the Ace of hearts)", or "AH 7S".
    wording = gettext_noop("The board has {missing} missing.")


class CardsRepeatedAndMissing(NotOneDeck):
    # Translators: A value is one card or several: "AH (the Ace of hearts)", or "AH 7S".
    wording = gettext_noop("The board has {repeated} more than once, and {missing} missing.")
