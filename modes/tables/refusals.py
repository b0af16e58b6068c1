"""The refusals of shared tables, and their wording."""

from core.refusals import BadMessage, BadRequest, NotAllowed, NotFound, RateLimited


class NoSuchTable(NotFound):
    wording = "There is no such table. Check that you have the whole link."


class TableRefusal(NotAllowed):
    way_on = "Go to the table"


class TableFull(TableRefusal):
    code = "table_full"
    wording = "This table is full: it has {seats} seats."


class TooManyVisitors(TableFull):
    wording = "This table has seated {most} different people, and takes no more. Start a new one."


class KeptFromTable(TableRefusal):
    wording = "This table is closed to you."


class BlockingSomeoneSeated(KeptFromTable):
    wording = "You have blocked {name}, who is at this table."


class NotSeated(TableRefusal):
    wording = "You have no seat at this table."


class OnlyTheHost(TableRefusal):
    wording = "Only {host} can do that at this table."


class NotRemovable(TableRefusal):
    wording = "That seat is your own, or its player has left."


class DealNotOver(TableRefusal):
    wording = "Finish this deal, or give it up, before the next."


class NotYourTurn(NotAllowed):
    wording = "It is not your turn. You can suggest a move."


class HostMovesAlone(NotYourTurn):
    wording = "Only the host plays at this table. You can suggest a move."


class NotACasualGame(NotAllowed):
    wording = "A shared table can begin only from a casual game of your own that is not over."


class NameAtTheTable(BadRequest):
    wording = "Another guest at this table is called “{name}”. Choose another name."


class UnreadableTableForm(BadMessage):
    wording = "The form's “{field}” is not one that a table offers."


class UnreadableGesture(BadMessage):
    wording = (
        'Send a JSON object: "point" with a "card", "suggest" with a "move", "decline" with a '
        '"from_seat", or "react" with a "reaction".'
    )


class PointingTooFast(RateLimited):
    wording = "That is too much pointing at once. Slow down a little."
