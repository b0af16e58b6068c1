"""Refusals. Each has a stable code for programs and a sentence for the player."""

from core.refusals import NotAllowed as NotAllowed
from core.refusals import Refusal as Refusal


class MalformedMove(Refusal):
    """The text is not a move in any position."""

    code = "bad_message"


class IllegalMove(Refusal):
    """The move is well formed, but the rules forbid it in this position."""

    code = "illegal_move"


class RunTooLong(IllegalMove):
    code = "run_too_long"


class NoSuchDeal(Refusal):
    code = "bad_deal"


class UnreadableText(Refusal):
    code = "bad_import"


class AmbiguousDialect(UnreadableText):
    code = "ambiguous_dialect"
