from core.refusals import BadRequest, NotAllowed
from core.words import gettext_noop


class WouldCostRank(NotAllowed):
    wording = gettext_noop(
        "You have not finished your ranked game of these cards. With the engine, it becomes "
        "assisted and is not ranked."
    )


class BadStudy(BadRequest):
    way_on, url = gettext_noop("Open the analysis board"), "/analysis/"


class StudyTooLong(BadStudy):
    # Translators: A study is the moves and branches that are on the analysis board.
    heading = gettext_noop("That study is too long")
    wording = gettext_noop(
        "A study holds {most:,} moves at most, in all its branches. This one has {moves:,}."
    )


class AddressCutShort(BadStudy):
    heading = gettext_noop("That link is cut short")
    wording = gettext_noop(
        "The end of the address is missing. Copy all of it, or ask for it again."
    )


class UnreadableAddress(BadStudy):
    heading = gettext_noop("That link cannot be read")
    wording = gettext_noop(
        "The address has something in its “{name}” that the analysis board never writes."
    )


class ImpossibleAddress(BadStudy):
    heading = gettext_noop("That study is impossible")
    # Translators: {why} is a sentence.
    wording = gettext_noop("The address does not hold a game that could be played. {why}")
