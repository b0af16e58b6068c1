"""Secret shuffles for contests: they have no number, and are proved winnable."""

import itertools
import secrets

from django.utils.crypto import salted_hmac

from games.coach.asking import answer
from games.engine.boards import format_board
from games.engine.deals import seeded_deal
from games.engine.position import Position
from games.models import Layout
from games.solver import pool
from games.solver.answers import Verdict
from games.solver.workers.turns import NOBODY, Asker, Priority


def fresh_layout(asker: Asker = NOBODY) -> Layout:
    return winnable_layout(secrets.token_hex(), asker)


def winnable_layout(label: str, asker: Asker = NOBODY) -> Layout:
    """The first winnable shuffle that follows from `label` and the server's secret. Not saved."""
    seeds = (
        salted_hmac("games.dailies", f"{label}:{attempt}", algorithm="sha256").digest()
        for attempt in itertools.count()
    )
    layouts = (solved_layout(seeded_deal(seed), asker) for seed in seeds)
    return next(layout for layout in layouts if layout.verdict == Verdict.WINNABLE)


def solved_layout(position: Position, asker: Asker = NOBODY) -> Layout:
    layout = Layout(board=format_board(position))
    layout.note_solution(
        answer(lambda: pool.request_par(position, asker=asker, priority=Priority.DEALING))
    )
    return layout
