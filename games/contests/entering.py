"""Starting a contest, whatever gathered its players. `games.play.outcomes` stores how it went."""

import datetime as dt
from dataclasses import replace

from django.db import transaction

from accounts.visitors import Visitor
from games.dealing.creating import create_game
from games.models import Contest, Embargo, Entrant, Layout, Terms
from games.modes import Mode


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
