"""The refusals of games that come from the site rather than from the rules, and their wording."""

from typing import Self

from core.refusals import (
    BadMessage,
    BadRequest,
    NotAllowed,
    NotFound,
    RateLimited,
    Refusal,
    SignInRequired,
    Unavailable,
)
from core.words import gettext_noop
from games.engine.errors import UnreadableText

# Commands


class BinaryCommand(BadMessage):
    wording = gettext_noop("Send commands as text, not binary.")


class NotAnObject(BadMessage):
    wording = gettext_noop("A command must be a JSON object.")


class UnknownCommand(BadMessage):
    wording = gettext_noop('"type" must be one of {types}.')


class WrongField(BadMessage):
    wording = gettext_noop('"{field}" is wrong. {problem}.')


class TooFast(RateLimited):
    wording = gettext_noop("A game takes {rate} commands a second. Slow down a little.")


class AddressTooFast(RateLimited):
    wording = gettext_noop(
        "The games at your address are sending too many commands. Slow down a little."
    )


class NotStored(Unavailable):
    wording = gettext_noop("The server could not store that just now. It will be sent again.")


class NoPause(NotAllowed):
    wording = gettext_noop("This game cannot be paused.")


class NoUndo(NotAllowed):
    wording = gettext_noop("Moves cannot be taken back in this game.")


class NoHelp(NotAllowed):
    wording = gettext_noop("The solver does not help in this game.")


class TooManyCommands(NotAllowed):
    wording = gettext_noop(
        "A game takes {most:,} commands at most. You can still finish or give up."
    )


class Stale(Refusal):
    code = "stale"
    wording = gettext_noop("The game has moved on: the next seq is {next_seq}.")


# Seeing a game


class Spoiler(Refusal):
    code, status = "spoiler", 403


class NotStarted(Spoiler):
    wording = gettext_noop("This game has not started, and its cards are hidden until it does.")


class UnderEmbargo(Spoiler):
    wording = gettext_noop(
        "This deal is still being played for a ranking. You can see it once your own attempt is "
        "over, or when it closes."
    )
    way_on = gettext_noop("Try it yourself")


class OwnGameFirst(UnderEmbargo):
    wording = gettext_noop(
        "You are still playing this deal. Other games on it open once yours is over."
    )
    way_on = gettext_noop("Back to your game")


class PracticeOfOpenContest(Spoiler):
    wording = gettext_noop(
        "This is practice on a deal that others are still playing. It opens when they finish."
    )


class ImportOfOpenContest(Spoiler):
    wording = gettext_noop(
        "That board is too like the deal of a daily, a race, a duel or an event that is still "
        "being played. It can be imported or analysed once that has closed."
    )


class ImportOfOwnContest(Spoiler):
    wording = gettext_noop(
        "That board is too like a deal that you are still playing. Finish that game first."
    )
    way_on = gettext_noop("Back to your game")


class AttemptWithToken(Spoiler):
    wording = gettext_noop(
        "A token is shown its player's game in a contest only once that game is over."
    )


class ContestWithToken(NotAllowed):
    status = 403
    wording = gettext_noop(
        "A token cannot take part in a daily, a race, a duel, an event or a win streak."
    )


class SeatWithToken(NotAllowed):
    status = 403
    wording = gettext_noop("A token cannot play at a shared table.")


class SeatLost(NotAllowed):
    wording = gettext_noop("You no longer have a seat at this table.")


class ExerciseWithToken(NotAllowed):
    status = 403
    wording = gettext_noop(
        "That puzzle, lesson or retry was begun without a token. Finish it in the browser."
    )


class NoSuchGame(NotFound):
    wording = gettext_noop("There is no such game.")


class GameDeleted(NotFound):
    wording = gettext_noop("This game has been deleted.")


class NotToBeWatched(NotAllowed):
    wording = gettext_noop("This player has chosen not to be watched.")


# The solver


class SolverUnavailable(Unavailable):
    wording = gettext_noop("The solver is busy. Try again in a moment.")


class NoSolution(NotFound):
    heading = gettext_noop("No win to show")
    way_on = gettext_noop("Back to the deal")
    wording = gettext_noop("The solver has no win to show for this deal.")


class CannotBeWon(NoSolution):
    heading = gettext_noop("This deal cannot be won")
    wording = gettext_noop("The solver has tried every line, and none of them wins.")


class NoHelpDuringContest(NotAllowed):
    wording = gettext_noop(
        "The solver does not help with other boards while you are playing a contest."
    )
    way_on = gettext_noop("Back to your game")


class OnlyWatching(NotAllowed):
    wording = gettext_noop("That opens when the race is over. Until then you can watch.")


class NotOverForReview(NotAllowed):
    wording = gettext_noop("Only a game that is over can be reviewed.")


class NotReviewed(NotAllowed):
    wording = gettext_noop("That game has not been reviewed yet. Ask for its review first.")


class NoSuchMistake(NotAllowed):
    wording = gettext_noop("That review has no such mistake. It lists {mistakes}, counted from 0.")


class NotARetry(NotAllowed):
    wording = gettext_noop("That game is not the retry of a mistake.")


class VerdictNotYours(NotAllowed):
    wording = gettext_noop("Only a game's player can ask whether it is still winnable.")


class NotAssisted(NotAllowed):
    wording = gettext_noop("Ask for a hint first: that marks the game as assisted.")


# Starting a game


class UnreadableChoice(BadMessage):
    wording = gettext_noop("{text!r} is not a choice for {name}.")


class NotOffered(Refusal):
    code = "bad_variant"
    wording = gettext_noop(
        "Winnable games are dealt in {offered}. Play {variant} by a deal's number."
    )


class NotOver(NotAllowed):
    wording = gettext_noop("That game is not over yet.")


class NotTimed(NotAllowed):
    wording = gettext_noop("That game was relaxed, so it has no time to race.")


class NoSuchMove(NotAllowed):
    wording = gettext_noop("That game has {moves} moves.")


class TooManyImportedMoves(UnreadableText):
    wording = gettext_noop("A game can have {most:,} moves at most.")


# Games played offline


class CommandRefused(BadRequest):
    # Translators: {why} is a whole sentence.
    wording = gettext_noop("Command {number} is refused, so nothing was stored. {why}")

    def as_for(self, cause: Refusal) -> Self:
        """Takes the code and status of `cause`, as the socket would give, and returns itself."""
        self.code, self.status = cause.code, cause.status
        return self


class TimeRunsBack(BadRequest):
    wording = gettext_noop(
        "Command {number} is dated before the one before it, so nothing was stored."
    )


class PlayedBySomeoneElse(NotAllowed):
    wording = gettext_noop(
        "That game was played under another account. Sign in to it to send the game."
    )


# Dailies


class NotADate(NotFound):
    wording = gettext_noop("{text!r} is not a date. Write it as YYYY-MM-DD.")


class DailyNotOpen(NotFound):
    wording = gettext_noop("The daily of {date} has not opened yet.")


class NoSuchDaily(NotFound):
    wording = gettext_noop("There was no daily on {date}. The archive begins on {first}.")


class SignInForDaily(SignInRequired):
    wording = gettext_noop("Sign in to play the daily: everyone gets one attempt.")


class DailyClosing(Refusal):
    code, status = "daily_closing", 409
    wording = gettext_noop(
        "That daily takes no new attempts, and closes at 01:00 UTC. Today's is open."
    )
    way_on = gettext_noop("Go to today's deal")


class DailyFixed(NotAllowed):
    wording = gettext_noop("The daily of {date} is fixed, since its date has begun.")


class NumberedDaily(NotAllowed):
    wording = gettext_noop(
        "That is deal {number}. A daily cannot be a numbered deal: their solutions are public."
    )


class RepeatedDaily(NotAllowed):
    wording = gettext_noop(
        "That board is the daily of {date}, or too like it. A daily needs a new deal."
    )


class KnownBoard(NotAllowed):
    wording = gettext_noop(
        "That board, or one too like it, has been dealt or imported on this site already."
    )


class DateTaken(NotAllowed):
    wording = gettext_noop(
        "{date} has a daily already. To give it another board, open it from the list."
    )


class DailyInOtherVariant(NotAllowed):
    wording = gettext_noop("That board is {variant}. The daily is always the standard game.")


class NotAnOpening(NotAllowed):
    wording = gettext_noop(
        "Enter an opening layout alone: four columns of 7 cards, then four of 6."
    )


class NotProvedWinnable(NotAllowed):
    wording = gettext_noop("That board is not proved winnable: the verdict is {verdict}.")


# Moderation


class AlreadyVoided(NotAllowed):
    wording = gettext_noop("It is voided already.")


class NotVoided(NotAllowed):
    wording = gettext_noop("It is not voided, so there is nothing to restore.")
