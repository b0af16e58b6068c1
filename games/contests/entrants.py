"""Opening a contest, entering it, placing its entrants and closing it, whatever gathered them."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.visitors import Visitor
from games.dealing.creating import create_game
from games.engine.history import Status
from games.models import Contest, Embargo, Entrant, Layout, Terms
from games.modes import Mode

Order = tuple[Any, ...]  # the least is the best


def open_contest(
    layout: Layout,
    *,
    closes_at: dt.datetime,
    onlookers: bool = False,
    one_start: bool = False,
    private: bool = False,
) -> Contest:
    """Stores a contest, and its layout if that is new. `first_look` says when each clock starts.

    Until it closes, its cards are hidden from all but entrants who are done, and `onlookers`.
    """
    if not layout.pk:
        layout.save()
    embargo = Embargo.objects.create(
        lifts_at=closes_at, open_to_outsiders=onlookers, is_one_start=one_start
    )
    return Contest.objects.create(layout=layout, embargo=embargo, is_private=private)


def enter(
    contest: Contest,
    visitor: Visitor,
    mode: Mode,
    *,
    starts_at: dt.datetime,
    lasts: dt.timedelta,
    terms: Terms | None = None,
) -> Entrant:
    """Deals the visitor's game. It ends after `lasts`, or when the contest closes."""
    with transaction.atomic(savepoint=False):
        game = create_game(
            visitor,
            mode,
            contest.layout,
            terms=replace(terms or mode.terms, contest=True, deadline_ends_game=True),
            embargo=contest.embargo,
            started_at=starts_at,
            is_unseen=True,
            deadline=min(starts_at + lasts, contest.embargo.lifts_at),
        )
        return Entrant.objects.create(contest=contest, game=game)


class AttemptOutcome(NamedTuple):
    """The fields of an `Entrant` that place it, for reading thousands."""

    status: str
    elapsed_ms: int | None
    moves: int
    cards_home: int
    finished_at: dt.datetime | None


def order_of(outcome: Entrant | AttemptOutcome, *, by_moves: bool = False) -> Order:
    """Returns a finished attempt's sort key: wins as on a leaderboard, then by cards home."""
    if outcome.status != Status.WON:
        return (1, -outcome.cards_home)
    if by_moves:
        return (0, outcome.moves, outcome.elapsed_ms, outcome.finished_at)
    return (0, outcome.elapsed_ms, outcome.moves, outcome.finished_at)


def award_places(places: Mapping[Entrant, int | None]) -> None:
    """Stores those of the places that have changed. For a receiver of `game_ended`."""
    for entrant, place in places.items():
        if entrant.place != place:
            Entrant.objects.filter(pk=entrant.pk).update(place=place)


def close_if_all_are_over(contest_id: int) -> None:
    """Lifts the embargo early, for a contest that takes no more entrants."""
    if not Entrant.objects.filter(contest=contest_id, status="", game__isnull=False).exists():
        now = timezone.now()
        Embargo.objects.filter(contest=contest_id, lifts_at__gt=now).update(lifts_at=now)
