"""The refusals of puzzles, and their wording."""

from core.refusals import BadRequest, NotAllowed, NotFound, SignInRequired


class _ToThePuzzles(NotFound):
    way_on, url = "Other puzzles", "/puzzles/"


class _AllDone(_ToThePuzzles):
    heading = "That was the last one"


class NoSuchPuzzle(_ToThePuzzles):
    wording = "There is no such puzzle."


class PuzzleWithdrawn(_ToThePuzzles):
    heading = "Withdrawn"
    wording = "Staff have withdrawn that puzzle."


class NoPuzzleLeft(_AllDone):
    wording = "You have had every puzzle here. More are found in the games that people finish."


class NoPuzzleOfThatTheme(_AllDone):
    wording = "You have had every puzzle with that theme."


class NoMistakeLeft(_AllDone):
    wording = "You have no mistake of your own left to put right."


class NotAPuzzle(NotFound):
    wording = "That game is not a puzzle."


class ThemeWithoutNext(BadRequest):
    wording = "A theme goes only with the puzzle “next”."


class SignInForMistakes(SignInRequired):
    url = "/puzzles/"
    wording = "Sign in to practise your own mistakes: they come from your account's games."


class SignInForPuzzleRating(SignInRequired):
    wording = "Sign in to have a puzzle rating: guests play unrated."


class AlreadySo(NotAllowed):
    wording = "It is {state} already."
