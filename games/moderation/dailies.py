"""Choosing the cards of a future daily."""

import datetime as dt

from django.db import transaction

from core.refusals import NotAllowed
from games.dealing import dailies
from games.dealing.shuffles import solved_layout
from games.engine.deals import FIRST_DEAL, numbered_deal
from games.engine.importing import read_game
from games.models import Daily, Embargo, Layout
from games.solver.answers import Verdict

_DEALT_HEIGHTS = [len(column) for column in numbered_deal(FIRST_DEAL).columns]


def entered_layout(text: str) -> Layout:
    """Raises a `Refusal` unless `text` is an opening layout that the solver wins."""
    game = read_game(text)
    if game.deal:
        raise NotAllowed("A daily cannot be a numbered deal: their solutions are published.")
    if game.line or [len(column) for column in game.start.columns] != _DEALT_HEIGHTS:
        raise NotAllowed("Enter an opening layout alone: four columns of 7 cards, then four of 6.")
    layout = solved_layout(game.start)
    if layout.verdict != Verdict.WINNABLE:
        raise NotAllowed(f"That board is not proved winnable: the verdict is {layout.verdict}.")
    return layout


def require_future(date: dt.date) -> None:
    if date <= dailies.today():
        raise NotAllowed(f"The daily of {date} is fixed, since its date has begun.")


def set_daily(date: dt.date, layout: Layout) -> Daily:
    with transaction.atomic():
        require_future(date)
        layout.save()
        if daily := Daily.objects.filter(date=date).first():
            replaced, daily.layout = daily.layout, layout
            daily.save()
            replaced.delete()
            return daily
        embargo = Embargo.objects.create(lifts_at=Daily(date=date).closes_at)
        return Daily.objects.create(date=date, layout=layout, embargo=embargo)
