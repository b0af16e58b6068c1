"""Choosing the cards of a future daily."""

import datetime as dt

from django.db import transaction

from games.dealing import dailies
from games.dealing.shuffles import solved_layout
from games.engine.deals import FIRST_DEAL, numbered_deal
from games.engine.importing import read_game
from games.models import Daily, Layout
from games.refusals import DailyFixed, NotAnOpening, NotProvedWinnable, NumberedDaily
from games.solver.answers import Verdict

_DEALT_HEIGHTS = [len(column) for column in numbered_deal(FIRST_DEAL).columns]


def entered_layout(text: str) -> Layout:
    """Raises a `Refusal` unless `text` is an opening layout that the solver wins."""
    game = read_game(text)
    if game.deal:
        raise NumberedDaily
    if game.line or [len(column) for column in game.start.columns] != _DEALT_HEIGHTS:
        raise NotAnOpening
    layout = solved_layout(game.start)
    if layout.verdict != Verdict.WINNABLE:
        raise NotProvedWinnable(verdict=layout.verdict)
    return layout


def require_future(date: dt.date) -> None:
    if date <= dailies.today():
        raise DailyFixed(date=str(date))


def set_daily(date: dt.date, layout: Layout) -> Daily:
    with transaction.atomic():
        require_future(date)
        if not (daily := Daily.objects.filter(date=date).first()):
            return dailies.create(date, layout)
        layout.save()
        replaced, daily.layout = daily.layout, layout
        daily.save()
        replaced.delete()
        return daily
