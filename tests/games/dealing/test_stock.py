"""The stored stock of deals."""

from contextlib import suppress

import pytest
from django.contrib import admin
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from core import scheduler
from core.models import Job
from games.dealing import stock
from games.dealing.casual import winnable_deal
from games.dealing.stock import QUICK, Kind, Shelf, fresh_layout
from games.engine.deals import numbered_deal
from games.engine.variants import STANDARD, parse_variant
from games.models import Layout, StockedDeal
from games.solver.answers import Difficulty
from games.solver.solving import difficulty_of
from tests.factories import client_of, do_jobs, post

pytestmark = pytest.mark.django_db


@pytest.fixture
def fill(monkeypatch, set_time, time_machine):
    """Does a worker's jobs until none is left, on shallow shelves. Returns the rests it took."""
    set_time("2030-05-01 12:00")
    monkeypatch.setattr(stock, "DEPTHS", {Kind.NUMBERED: 2, Kind.SHUFFLE: 2, Kind.QUICK: 8})
    monkeypatch.setattr(stock, "KEPT_READY", [Shelf(Kind.SHUFFLE)])

    def work():
        rests = 0
        do_jobs(stock.restock)
        while Job.objects.exists():
            rests += 1
            time_machine.shift(stock.REST)
            do_jobs(stock.restock)
        return rests

    return work


def test_a_new_site_fills_it_a_little_at_a_time_and_a_restart_does_nothing(fill):
    stock.look_over()
    do_jobs(stock.restock)
    assert 0 < StockedDeal.objects.count() <= 4
    assert fill()
    assert (QUICK.deals.count(), Shelf(Kind.SHUFFLE).deals.count()) == (8, 1)
    stock.look_over()
    assert not Job.objects.exists()

    for _ in range(4):
        stock.take(QUICK)
    fill()
    assert QUICK.deals.count() == 8


def test_an_empty_shelf_still_deals_and_is_then_filled_with_the_right_deals(fill, no_solver):
    def starts():
        layout = fresh_layout(variant=variant, difficulty=Difficulty.EASY)
        assert (bool(layout.par), layout.number, layout.difficulty) == (True, None, "easy")
        return [layout.position, numbered_deal(winnable_deal(variant, Difficulty.EASY), variant)]

    variant = parse_variant("8x1")
    found = starts()
    fill()
    no_solver()
    found += [*starts(), *starts()]
    assert (len(set(found)), StockedDeal.objects.count()) == (6, 0)
    assert {(start.variant, difficulty_of(start)) for start in found} == {(variant, "easy")}


def test_some_quick_deals_are_kept_that_are_easy_and_that_a_bot_can_play(fill):
    stock.look_over()
    fill()
    deal = stock.QUICK_AND_EASY.deals.get()
    layout = deal.as_layout()
    assert (layout.difficulty, difficulty_of(layout.position)) == ("easy", "easy")
    assert deal.winning_line(is_direct=False)


def test_a_take_that_is_rolled_back_puts_the_deal_back(db):
    StockedDeal.objects.create(shelf=str(Shelf(Kind.NUMBERED)), number=777_777)
    with suppress(ZeroDivisionError), transaction.atomic():
        assert winnable_deal(STANDARD, None) == 777_777
        raise ZeroDivisionError
    assert winnable_deal(STANDARD, None) == 777_777
    assert winnable_deal(STANDARD, None) != 777_777


def test_a_stocked_shuffle_is_no_layout_and_imports_like_any_board(fill, ada):
    stock.restock.enqueue(shelf=str(QUICK), depth=1)
    fill()
    assert not Layout.objects.exists()
    assert not admin.site.is_registered(StockedDeal)
    state = post(client_of(ada), "games", {"text": QUICK.deals.get().board}).json()
    assert (state["status"], state["par"]) == ("playing", None)


def test_stocks_and_duels_are_quiet_on_an_idle_site(fill):
    stock.look_over()
    fill()
    statements_a_minute = 0
    for seconds, task in scheduler.periodic.values():
        if task.__module__.startswith(("modes.duels", stock.__name__)):
            with CaptureQueriesContext(connection) as statements:
                task()
            statements_a_minute += len(statements) * 60 / seconds
    assert 0 < statements_a_minute <= 10
    assert not Job.objects.exists()
