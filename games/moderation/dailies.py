"""Choosing the cards of a future daily."""

import datetime as dt

from django.db import transaction
from django.db.models import Q

from games.dealing import dailies
from games.engine.boards import parse_board
from games.engine.deal_numbers import number_of
from games.engine.deals import dealt_heights
from games.engine.importing import read_game
from games.engine.likeness import Likeness
from games.engine.position import Position
from games.engine.variants import STANDARD
from games.models import Daily, Layout
from games.refusals import (
    DailyFixed,
    DailyInOtherVariant,
    KnownBoard,
    NotAnOpening,
    NotProvedWinnable,
    NumberedDaily,
    RepeatedDaily,
)
from games.solver.answers import Verdict


def entered_layout(text: str, date: dt.date) -> Layout:
    """Returns the layout of a board that staff have entered for the daily of `date`.

    Raises a `Refusal` unless `text` is a new opening layout that the solver wins.
    """
    game = read_game(text)
    if game.start.variant != STANDARD:
        raise DailyInOtherVariant(variant=str(game.start.variant))
    if game.deal:
        raise NumberedDaily(number=game.deal)
    heights = [len(column) for column in game.start.columns]
    if game.line or heights != dealt_heights(STANDARD.columns):
        raise NotAnOpening
    if number := number_of(game.start):
        raise NumberedDaily(number=number)
    _require_new(game.start, date)
    layout = dailies.solved_layout(game.start)
    if layout.verdict != Verdict.WINNABLE:
        raise NotProvedWinnable(verdict=layout.verdict)
    return layout


def _require_new(opening: Position, date: dt.date) -> None:
    """Refuses an opening that is like another daily, or like a layout that shares a column."""
    worth_comparing = Q(daily__isnull=False)
    for column in opening.columns:
        worth_comparing |= Q(board__contains=" ".join(map(str, column)))
    likeness, layouts = Likeness(opening), Layout.objects.filter(worth_comparing)
    for board, daily in layouts.exclude(daily=date).values_list("board", "daily"):
        if likeness.is_found_in(parse_board(board)):
            raise RepeatedDaily(date=str(daily)) if daily else KnownBoard()


def require_future(date: dt.date) -> None:
    if date <= dailies.today():
        raise DailyFixed(date=str(date))


def set_daily(date: dt.date, layout: Layout) -> None:
    """Creates a future daily with `layout`, or replaces the layout that it has."""
    with transaction.atomic():
        require_future(date)
        if daily := Daily.objects.filter(date=date).first():
            layout.save()
            replaced, daily.layout = daily.layout, layout
            daily.save()
            replaced.delete()
        else:
            dailies.create(date, layout)
        dailies.prove_daily.reschedule(day=str(date))
