"""Asking the solver about a game, a little with each request.

What has been found is stored as it comes, so any process can carry on, and a review that nobody
waits for costs nothing. Each search is a request of its own, so other players get their turns.
"""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from accounts.visitors import Visitor
from games.access import solver_use
from games.coach.asking import answer, asker_of
from games.coach.par import find_par, lower_par
from games.coach.review.findings import (
    Findings,
    Finish,
    OnlyMove,
    UndoneLine,
    conclude,
    with_present_par,
)
from games.coach.review.mistakes import is_automatic
from games.engine.autoplay import autoplay
from games.engine.history import History
from games.engine.moves import Line, format_line, parse_line
from games.engine.position import Position
from games.engine.rules import play_line, positions_along
from games.limits import SEARCHES
from games.models import Review
from games.play.loaded import Play
from games.refusals import NotOverForReview, NotReviewed, SolverUnavailable
from games.solver import pool
from games.solver.answers import Turn
from games.solver.workers.turns import Asker, Priority

MAX_UNDONE_LINES = 40
MAX_FINISHES = 250  # a longer game has only some of its positions searched
MAX_CHOICES = 200  # the last moves that are examined for being the only one to keep the win
_CHOICES_A_STEP = 10
SECONDS_PER_REQUEST = 0.7


class InProgress(Exception):
    """The signal that a review needs more requests, with how many of its steps are done."""

    def __init__(self, done: int, total: int) -> None:
        self.done, self.total = done, total


def review_of(play: Play, visitor: Visitor) -> Findings:
    """Returns a game's findings, searching a little further if they are not complete.

    Raises `InProgress` until enough calls have been made.
    """
    review = _permitted_review(play, visitor)
    if review.findings is None:
        SEARCHES.spend(visitor)
        find_par(play.game.layout, visitor)
        if not play.game.layout.verdict:  # a review is stored for good, so it must wait for par
            raise SolverUnavailable
        _search(review, play, asker_of(visitor))
    return with_present_par(review.findings, play.game.layout)


def stored_review(play: Play, visitor: Visitor) -> Findings:
    """Returns a finished review's findings, or refuses. It never searches."""
    findings: Findings | None = _permitted_review(play, visitor).findings
    if findings is None:
        raise NotReviewed
    return findings


def _permitted_review(play: Play, visitor: Visitor) -> Review:
    """Returns the game's review, perhaps unsaved, or refuses if the visitor may not see it."""
    if not play.history.is_over:
        raise NotOverForReview
    solver_use.require_help_allowed(visitor, play.game)
    solver_use.refuse_onlooker(visitor, play.game)
    return Review.objects.filter(game=play.game).first() or Review(game=play.game)


def _search(review: Review, play: Play, asker: Asker) -> None:
    """Runs the review's next few steps and stores them. Raises `InProgress` if more remain."""
    start, line = play.history.start, play.history.line
    positions, undone = positions_along(start, line), _undone_lines(play)
    turns = [partial(_turn, start, played, asker) for played in (line, *undone)]
    notes, stop_at = review.notes, time.monotonic() + SECONDS_PER_REQUEST
    if not notes:
        notes.append(turns[0]())
    winnable = Turn(*notes[0]).winnable
    searched = _worth_searching(positions[:winnable])
    choices = [at for at in _own_choices(play) if at + 1 < winnable][-MAX_CHOICES:]

    def win_instead(number: int) -> str | None:
        move = Turn(*notes[1 + number]).losing_move
        return _finish(play_line(start, undone[number][: move - 1]), asker) if move else None

    def tighten(number: int) -> Finish | None:
        finish = notes[len(turns) + number]
        return None if finish is None else _tightened(positions[searched[number]], finish, asker)

    choice_groups = range(0, len(choices), _CHOICES_A_STEP)
    # Stored notes are matched to steps by their order, so a new kind of step goes last.
    steps: list[Callable[[], Any]] = [
        *turns,
        *(partial(_finish, positions[at], asker) for at in searched),
        *(partial(win_instead, number) for number in range(len(undone))),
        *(
            partial(_only_moves, positions, line, choices[first : first + _CHOICES_A_STEP], asker)
            for first in choice_groups
        ),
        *(partial(tighten, number) for number in range(len(searched))),
    ]
    while len(notes) < len(steps) and time.monotonic() < stop_at:
        notes.append(steps[len(notes)]())
    if len(notes) < len(steps):
        _store(review)
        raise InProgress(len(notes), len(steps))
    answers = iter(notes)
    final, *others = (Turn(*next(answers)) for _ in turns)
    answers = islice(answers, len(searched), None)  # the finishes, as they were before tightening
    losses = [UndoneLine(*pair, next(answers)) for pair in zip(undone, others, strict=True)]
    only_moves = [only for _ in choice_groups for only in next(answers)]
    finishes = {at: Finish(*found) for at, found in zip(searched, answers, strict=True) if found}
    layout = play.game.layout
    review.findings = conclude(layout, line, final, finishes, losses, only_moves)
    best = review.findings["positions"][0]["best"]
    if layout.number and best and best < (layout.par or 0):
        lower_par(layout.pk, best)
        layout.par = best
    review.notes = []
    _store(review)


def _store(review: Review) -> None:
    """Stores the review, unless it is finished already.

    Of two requests at once, the slower may repeat some work, but cannot spoil the result.
    """
    Review.objects.get_or_create(game=review.game)
    unfinished = Review.objects.filter(game=review.game, findings__isnull=True)
    fields = {} if review.findings is None else {"findings": review.findings}
    unfinished.update(notes=review.notes, **fields)


def _undone_lines(play: Play) -> list[Line]:
    """Returns the latest of the lines that were taken back, each as far as it was played."""
    turned_back: dict[Position, History] = {}
    went_forward = False
    for before, _, history in play.transitions():
        if history.undos > before.undos and went_forward:
            turned_back[before.position] = before
        if history.moves != before.moves:
            went_forward = history.moves > before.moves
    final = play.history.line
    lines = [undone.line for undone in list(turned_back.values())[-MAX_UNDONE_LINES:]]
    return [line for line in lines if final[: len(line)] != line]


def _own_choices(play: Play) -> list[int]:
    """Returns the final line's moves, counted from 0, that no autoplay, finish or hint chose."""
    hinted = {history.position for history in play.hinted.values()}
    indexes, index = [], play.history.moves
    for before, played, _ in play.history.done:
        index -= len(played)
        if before not in hinted and not is_automatic(before, played[0]):
            indexes.append(index)
    return indexes[::-1]


def _worth_searching(positions: list[Position]) -> list[int]:
    """Returns the indexes of the positions to find wins from, the last first."""
    # Safe moves change nothing for the solver, so one search serves a whole autoplay.
    settled = [autoplay(position)[1] for position in positions]
    indexes = [at for at in range(len(settled)) if at == 0 or settled[at] != settled[at - 1]]
    # Sampled from the end, since a win from the last position serves all those before it.
    return indexes[:: -(len(indexes) // MAX_FINISHES + 1)]


def _turn(start: Position, line: Line, asker: Asker) -> Turn:
    return answer(lambda: pool.request_turn(start, line, asker=asker))


def _finish(position: Position, asker: Asker) -> str | None:
    """Returns a win from the position, as text, or None if none is found."""
    line = answer(lambda: pool.request_finish(position, asker=asker)).line
    return None if line is None else format_line(line)


def _tightened(position: Position, finish: str, asker: Asker) -> Finish:
    """Returns a win from the position that is no longer than `finish`, with a bound."""
    line, priority = parse_line(finish), Priority.BACKGROUND
    proof = answer(lambda: pool.request_brief_proof(position, line, asker=asker, priority=priority))
    return Finish(format_line(proof.line or line), proof.at_least or 0)


def _only_moves(
    positions: list[Position], line: Line, indexes: list[int], asker: Asker
) -> list[OnlyMove]:
    """Returns those of the moves at `indexes` whose alternatives are all proved to lose."""
    choices = [(positions[at], line[at]) for at in indexes]
    counts = answer(lambda: pool.request_losing_alternatives(choices, asker=asker))
    return [
        {"move": at + 1, "others": count}
        for at, count in zip(indexes, counts, strict=True)
        if count
    ]
