"""The refusals of puzzles, and their wording."""

from core.refusals import BadRequest, NotAllowed, NotFound, SignInRequired
from core.words import gettext_noop


class _ToThePuzzles(NotFound):
    way_on, url = gettext_noop("Other puzzles"), "/puzzles/"


class _AllDone(_ToThePuzzles):
    # Translators: The last puzzle.
    heading = gettext_noop("That was the last one")


class NoSuchPuzzle(_ToThePuzzles):
    wording = gettext_noop("There is no such puzzle.")


class PuzzleWithdrawn(_ToThePuzzles):
    # Translators: Of a puzzle.
    heading = gettext_noop("Withdrawn")
    wording = gettext_noop("Staff have withdrawn that puzzle.")


class NoPuzzleLeft(_AllDone):
    wording = gettext_noop(
        "You have had every puzzle here. More are found in the games that people finish."
    )


class NoPuzzleOfThatTheme(_AllDone):
    wording = gettext_noop("You have had every puzzle with that theme.")


class NoMistakeLeft(_AllDone):
    wording = gettext_noop("You have no mistake of your own left to put right.")


class NotAPuzzle(NotFound):
    wording = gettext_noop("That game is not a puzzle.")


class ThemeWithoutNext(BadRequest):
    # Translators: Leave “next” as it is: a program sends it.
    wording = gettext_noop("A theme goes only with the puzzle “next”.")


class SignInForMistakes(SignInRequired):
    url = "/puzzles/"
    wording = gettext_noop(
        "Sign in to practise your own mistakes: they come from your account's games."
    )


class SignInForPuzzleRating(SignInRequired):
    wording = gettext_noop("Sign in to have a puzzle rating: guests play unrated.")


class AlreadySo(NotAllowed):
    wording = "It is {state} already."  # only the admin says it
