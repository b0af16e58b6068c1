"""The puzzles' front page, and the page of one puzzle."""

import datetime as dt
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from games.dealing import dailies
from games.models import Daily
from modes.puzzles import choosing
from modes.puzzles.dealing import open_first_try, open_try
from modes.puzzles.mining import losses_waiting
from modes.puzzles.models import THEMES, Attempt, Puzzle
from modes.puzzles.ratings import rating_and_graph

LATEST_TRIES, MISTAKES_SHOWN = 8, 5
_MILLISECOND = dt.timedelta(milliseconds=1)


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    is_one_open = bool(open_first_try(visitor))  # first, since it settles those that are not
    today = dailies.today()
    of_the_day = choosing.puzzle_of_the_day(today)
    firsts = Attempt.objects.by(visitor).filter(is_first=True, puzzle__is_withdrawn=False)
    decided = firsts.exclude(outcome="")
    context = {
        "is_one_open": is_one_open,
        "ms_to_next": (Daily(date=today).starts_end_at - timezone.now()) // _MILLISECOND,
        "themes": THEMES.values(),
        "latest": decided.select_related("puzzle").order_by("-started_at")[:LATEST_TRIES],
        **(_shown(of_the_day, visitor) if of_the_day else {}),
        **(_their_own(visitor.user_id) if visitor.user_id else {}),
    }
    return render(request, "puzzles/overview.html", context)


@require_safe
@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    visitor = Visitor.of(request)
    context = _shown(choosing.find_puzzle(visitor, puzzle_id), visitor)
    return render(request, "puzzles/puzzle.html", context)


def _shown(puzzle: Puzzle, visitor: Visitor) -> dict[str, Any]:
    """Returns the context for a puzzle's preview."""
    tries = Attempt.objects.by(visitor).filter(puzzle=puzzle, is_first=True)
    open_try(visitor, tries)  # for settling it
    return {"puzzle": puzzle, "first_try": tries.first()}


def _their_own(player_id: int) -> dict[str, Any]:
    """Returns the context for a signed-in player's rating and mistakes."""
    return {
        **rating_and_graph(player_id),
        "mistakes": list(
            choosing.mistakes_of(player_id).select_related("game__layout")[:MISTAKES_SHOWN]
        ),
        "has_games_waiting": losses_waiting().filter(game__player=player_id).exists(),
    }
