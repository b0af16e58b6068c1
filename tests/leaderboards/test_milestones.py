"""Counting a large leaderboard from milestones gives the ranks that counting it whole does."""

from copy import copy

import pytest
from django.core.cache import caches
from django.db import connection

from games.models import Daily, Game, Result
from leaderboards import ranking
from leaderboards.scopes import By, daily_leaderboard, deal_leaderboard
from tests.factories import attempt, casual, make_daily, make_user, win


def everything(leaderboard, users):
    caches["local"].clear()
    pages = [leaderboard.page(number, users[0].pk, size=3) for number in range(1, 7)]
    return pages, [leaderboard.place_of(user.pk) for user in users]


def make_small_count_as_large(monkeypatch):
    monkeypatch.setattr(ranking, "LARGE", 5)
    monkeypatch.setattr(ranking, "STEP", 4)


@pytest.fixture
def users(db, set_time):
    set_time("2030-05-01 12:00")
    daily, users = (
        make_daily(),
        [make_user(f"player{number}", is_active=number != 3) for number in range(14)],
    )
    for index, user in enumerate(users):
        win(attempt(user, daily), seconds=10 + index * 7 % 5, detours=index % 2)
        for seconds in (30 - index % 3, 20 + index % 4):
            win(casual(user), seconds=seconds)
    return users


def test_pages_and_ranks_are_the_same(users, monkeypatch):
    boards = [
        leaderboard
        for by in By
        for leaderboard in (daily_leaderboard("2030-05-01", by), deal_leaderboard(1, by))
    ]
    exact = [everything(board, users) for board in boards]
    make_small_count_as_large(monkeypatch)
    assert [everything(board, users) for board in boards] == exact
    assert len(boards[-1]._milestones()) == 4


def test_a_new_winner_has_their_rank_before_the_milestones_are_made_again(users, monkeypatch, ada):
    make_small_count_as_large(monkeypatch)
    board = daily_leaderboard("2030-05-01", By.TIME)
    before = board._milestones()
    win(attempt(ada, Daily.objects.get()), seconds=12.5)
    rank = board.page(1, ada.pk, size=3).me.rank
    assert board._milestones() == before
    assert rank == board.rows.filter(elapsed_ms__lt=12_500).count() + 1 > 4


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it counts SQLite's own steps")
def test_the_work_of_a_deals_leaderboard_is_not_quadratic_without_statistics(ada):
    won = win(casual(ada), seconds=10).game

    def steps_with(winners):
        for number in range(Result.objects.count(), winners):
            game, result = copy(won), copy(won.result)
            game.pk, game.player = f"game{number}", make_user(f"player{number}")
            result.game, result.player, result.elapsed_ms = game, game.player, number
            Game.objects.bulk_create([game])
            Result.objects.bulk_create([result])
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 100)
        assert len(deal_leaderboard(1, By.TIME)._best.values_list("pk")) == winners
        connection.connection.set_progress_handler(None, 0)
        return len(steps)

    few = steps_with(50)
    assert steps_with(200) < 6 * few
