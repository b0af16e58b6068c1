"""Retries: the position that one sets, and the verdict on a try.

Only a game's first move is judged, so a retry can have the solver look at no more positions than
there are moves from its start.
"""

from enum import StrEnum
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from typing_extensions import TypedDict

from accounts.visitors import Visitor
from games.access import solver_use
from games.coach.aims import aim_of, purpose, rest_of_win
from games.coach.asking import answer, asker_of
from games.coach.review.findings import LEAST_COST
from games.coach.review.mistakes import Mistake
from games.engine.autoplay import autoplay
from games.engine.moves import Line, Move, parse_line, parse_move
from games.engine.piles import HOME
from games.engine.position import Position
from games.engine.rules import play as play_move
from games.limits import SEARCHES
from games.models import Retry
from games.play.loaded import Play
from games.refusals import NoSolution, NotARetry
from games.solver import pool
from games.solver.answers import Advice, Verdict
from games.solver.workers.turns import Priority


class RetryOutcome(StrEnum):
    """How the first move of a retry compares with the review's. The values are in the API."""

    OPEN = "open"  # no move has been made
    GOOD = "good"
    SAME = "same"  # as in the game
    IDLE = "idle"
    LOST = "lost"
    LONGER = "longer"  # by the lines that were found, which proves nothing against it
    UNKNOWN = "unknown"


class Judgement(TypedDict):
    seq: int
    outcome: RetryOutcome
    text: str
    better: str
    better_text: str


def posed(mistake: Mistake, visitor: Visitor) -> tuple[Position, Line]:
    """Returns the position at which a mistake's retry starts, and a win from there.

    Safe cards are sent home first, or the answer would be one of them, unless the mistake was made
    with their piles.
    """
    position, played = mistake.before, mistake.played[0]
    better = mistake.better or _search(position, visitor).line
    if not better:
        raise NoSolution
    for move in autoplay(position)[0]:
        if move.source in (played.source, played.target):
            break
        rest = rest_of_win(position, better, move)
        if not rest:
            break
        position, better = play_move(position, move), rest
    return position, better


def judge_retry(play: Play, visitor: Visitor) -> Judgement:
    """Returns the verdict on a retry's first move, with the move that the review found."""
    retry = Retry.objects.filter(game=play.game).first()
    if not retry:
        raise NotARetry
    solver_use.require_help_allowed(visitor, play.game)
    solver_use.refuse_onlooker(visitor, play.game)
    start, line, better = play.history.start, play.history.line, parse_line(retry.better)
    outcome, text = _judge(retry, start, line[0], visitor) if line else (RetryOutcome.OPEN, "")
    why = "" if better[0].target == HOME else f" {purpose(start, better)}"
    return {
        "seq": play.history.seq,
        "outcome": outcome,
        "text": text,
        "better": str(better[0]),
        "better_text": aim_of(start, better[0]).instruction() + why,
    }


def _judge(retry: Retry, start: Position, move: Move, visitor: Visitor) -> tuple[RetryOutcome, str]:
    """Returns a move's outcome and a sentence on it, searching only if it has to."""
    better, after, aim = parse_line(retry.better), play_move(start, move), aim_of(start, move)
    if after.shape() == start.shape():
        return RetryOutcome.IDLE, _("That changes nothing: the same cards can be played as before.")
    if aim == aim_of(start, better[0]):
        return RetryOutcome.GOOD, _("That is the move that the review found.")
    if aim == aim_of(start, parse_move(retry.played)):
        return RetryOutcome.SAME, (
            _("That was the move in the game. After it, no line wins.")
            if retry.lost
            else _("That was the move in the game. The review found a shorter way.")
        )
    rest = rest_of_win(start, better, move)
    if rest is None:
        found = _search(after, visitor)
        if found.verdict is Verdict.LOST:
            return RetryOutcome.LOST, _("After that move, no line wins.")
        rest = found.line
        if rest is None:
            return (
                RetryOutcome.UNKNOWN,
                # Translators: "it" is the move that the player tried.
                _("The solver found no win after it, and no proof that it loses."),
            )
    if retry.lost:
        return RetryOutcome.GOOD, _("After that move, the game can still be won.")
    if 1 + len(rest) - len(better) >= LEAST_COST:
        rest = _tightened(after, rest, visitor)  # as the review's own line was
    length = 1 + len(rest)
    if length - len(better) < LEAST_COST:  # a review would not call it a detour
        text = ngettext(
            "That wins in {count} move, and the review's move in {best}.",
            "That wins in {count} moves, and the review's move in {best}.",
            length,
        )
        return RetryOutcome.GOOD, text.format(count=length, best=len(better))
    # Translators: "it" is the move that the player tried.
    text = ngettext(
        "The shortest win found with it takes {count} move. Another move wins in {best}.",
        "The shortest win found with it takes {count} moves. Another move wins in {best}.",
        length,
    )
    return RetryOutcome.LONGER, text.format(count=length, best=len(better))


def _search(position: Position, visitor: Visitor) -> Advice:
    """Asks the solver for a win from the position, within the visitor's limits."""
    SEARCHES.spend(visitor)
    return answer(lambda: pool.request_hint(position, (), asker=asker_of(visitor)))


def _tightened(position: Position, line: Line, visitor: Visitor) -> Line:
    """Asks the solver for a shorter win than `line`, within the visitor's limits."""
    SEARCHES.spend(visitor)
    request = partial(pool.request_brief_proof, priority=Priority.PLAYER_WAITING)
    return answer(lambda: request(position, line, asker=asker_of(visitor))).line or line
