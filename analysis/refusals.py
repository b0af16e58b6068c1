from core.refusals import BadRequest, NotAllowed


class WouldCostRank(NotAllowed):
    wording = (
        "You have not finished your ranked game of these cards. With the engine, it becomes "
        "assisted and is not ranked."
    )


class BadStudy(BadRequest):
    way_on, url = "Open the analysis board", "/analysis/"


class StudyTooLong(BadStudy):
    heading = "That study is too long"
    wording = "A study holds {most:,} moves at most, in all its branches. This one has {moves:,}."


class AddressCutShort(BadStudy):
    heading = "That link is cut short"
    wording = "The end of the address is missing. Copy all of it, or ask for it again."


class UnreadableAddress(BadStudy):
    heading = "That link cannot be read"
    wording = "The address has something in its “{name}” that the analysis board never writes."


class ImpossibleAddress(BadStudy):
    heading = "That study is impossible"
    wording = "The address does not hold a game that could be played. {why}"
