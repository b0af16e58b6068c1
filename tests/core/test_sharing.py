import itertools
import re
import time

import pytest
from django.db import connection
from django.test import Client

from accounts.models import User
from core import prepared
from core.realtime.pacing import Appointments
from core.serving import sharing
from core.serving.sharing import read_once
from core.serving.visits import Visit
from games.models import Game
from leaderboards.scopes import By, daily_leaderboard
from tests.factories import attempt, casual, client_of, make_daily, win


@pytest.fixture
def clock(monkeypatch):
    """It moves on by a microsecond each time that it is read."""
    now = itertools.count(time.monotonic(), 1e-6)
    monkeypatch.setattr(time, "monotonic", lambda: next(now))
    monkeypatch.setattr(sharing, "_readings", type(sharing._readings)())


def served(work, **fields):
    with Visit(**{"arrived_at": time.monotonic(), **fields}).being_served():
        return work()


def test_requests_that_waited_share_a_reading_and_a_later_one_does_not(clock):
    readings, queued_at = itertools.count(), time.monotonic()

    def read():
        return read_once("key", readings.__next__)

    assert [served(read, arrived_at=queued_at) for _ in range(3)] == [0, 0, 0]
    assert [served(read) for _ in range(20)] == list(range(1, 21))


def test_only_pages_that_are_asked_for_very_often_lag(clock):
    readings = itertools.count()
    seen = [served(lambda: read_once("key", readings.__next__), may_lag=True) for _ in range(30)]
    assert seen == [*range(11), *[10] * 19]


def test_a_winner_sees_their_win_while_others_lag(clock, ada, ben):
    daily = make_daily()
    ranking = daily_leaderboard(daily.date, By.TIME)

    def names(viewer):
        page = served(lambda: ranking.page(1, viewer.pk), may_lag=True)
        return [entry.username for entry in page.entries], page.total

    for _ in range(20):
        names(ben)
    win(attempt(ada, daily), seconds=50)
    assert names(ben) == ([], 0)
    assert names(ada) == (["ada"], 1)


def test_strangers_share_a_page_but_not_a_token_and_players_get_their_own(clock, ada):
    make_daily()
    queued_at = time.monotonic()
    clients = [Client(enforce_csrf_checks=True) for _ in range(2)]
    pages = [served(lambda it=it: it.get("/"), arrived_at=queued_at) for it in clients]
    assert [bool(page.templates) for page in pages] == [True, False]
    first, second = (re.search(r'csrfmiddlewaretoken" value="(\w+)', it.text)[1] for it in pages)
    for token, status in [(first, 403), (second, 302)]:
        form = {"csrfmiddlewaretoken": token, "deal": 1}
        assert clients[1].post("/games/new/", form).status_code == status
    assert ">ada<" in served(lambda: client_of(ada).get("/"), arrived_at=queued_at).text


def test_a_crowd_of_pages_is_spaced_out(clock):
    appointments = Appointments()
    assert [appointments.next_in_ms() for _ in range(4)] == [0, 200, 400, 600]
    assert max(appointments.next_in_ms() for _ in range(1000)) == 120_000


def test_a_prepared_query_gives_what_the_orm_gives_for_each_value(ada, ben):
    games, built = [casual(user).game for user in (ada, ada, ben)], []

    def since(player, moment):
        built.append(player)
        theirs = Game.objects.filter(player=player, started_at__gte=moment)
        return theirs.select_related("layout").order_by("started_at")

    for index, expected in enumerate([games[:2], games[1:2], games[2:]]):
        found = prepared.fetch(since, since, games[index].player_id, games[index].started_at)
        assert [(it.pk, it.started_at, it.layout.number) for it in found] == [
            (it.pk, it.started_at, 1) for it in expected
        ]
    assert len(built) == 1


def test_queries_run_together_give_what_each_gives_alone(ada, ben, django_assert_num_queries):
    game = casual(ada).game

    def games_of(player):
        return Game.objects.filter(player=player).select_related("layout")

    def names_like(name):
        return User.objects.filter(username=name).values_list("username", "date_joined")

    queries = {
        "none": prepared.later(games_of, games_of, ben.pk, then=len),
        "odd": prepared.later(names_like, names_like, "'; %s --", then=list),
        "games": prepared.later(games_of, games_of, ada.pk, then=list),
        "names": prepared.later(names_like, names_like, "ben", then=dict),
    }
    with django_assert_num_queries(1 if connection.vendor == "postgresql" else 4):
        answers = prepared.together(**queries)
        assert answers["games"][0].layout.number == 1
    assert answers == {"none": 0, "odd": [], "games": [game], "names": {"ben": ben.date_joined}}
