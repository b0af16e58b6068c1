"""The refusals of shared tables, and their wording."""

from accounts.guest_labels import for_the_reader
from core.refusals import BadMessage, BadRequest, NotAllowed, NotFound, RateLimited
from core.words import gettext_noop


class NoSuchTable(NotFound):
    wording = gettext_noop("There is no such table. Check that you have the whole link.")


class TableRefusal(NotAllowed):
    way_on = gettext_noop("Go to the table")


class TableFull(TableRefusal):
    code = "table_full"
    wording = gettext_noop("This table is full: it has {seats} seats.")


class TooManyVisitors(TableFull):
    wording = gettext_noop(
        "This table has seated {most} different people, and takes no more. Start a new one."
    )


class KeptFromTable(TableRefusal):
    wording = gettext_noop("This table is closed to you.")


class BlockingSomeoneSeated(KeptFromTable):
    wording = gettext_noop("You have blocked {name}, who is at this table.")


class NotSeated(TableRefusal):
    wording = gettext_noop("You have no seat at this table.")


class OnlyTheHost(TableRefusal):
    phrases = {"host": for_the_reader}
    wording = gettext_noop("Only {host} can do that at this table.")


class NotRemovable(TableRefusal):
    wording = gettext_noop("That seat is your own, or its player has left.")


class DealNotOver(TableRefusal):
    wording = gettext_noop("Finish this deal, or give it up, before the next.")


class NotYourTurn(NotAllowed):
    wording = gettext_noop("It is not your turn. You can suggest a move.")


class HostMovesAlone(NotYourTurn):
    wording = gettext_noop("Only the host plays at this table. You can suggest a move.")


class NotACasualGame(NotAllowed):
    wording = gettext_noop(
        "A shared table can begin only from a casual game of your own that is not over."
    )


class NameAtTheTable(BadRequest):
    wording = gettext_noop("Another guest at this table is called “{name}”. Choose another name.")


class UnreadableTableForm(BadMessage):
    wording = gettext_noop("The form's “{field}” is not one that a table offers.")


class UnreadableGesture(BadMessage):
    wording = gettext_noop(
        'Send a JSON object: "point" with a "card", "suggest" with a "move", "decline" with a '
        '"from_seat", or "react" with a "reaction".'
    )


class PointingTooFast(RateLimited):
    wording = gettext_noop("That is too much pointing at once. Slow down a little.")
