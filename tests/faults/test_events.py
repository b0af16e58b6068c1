"""Clubs and events when things happen at once, on two processes: each takes effect once."""

import datetime as dt
from collections import Counter

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import F

from accounts.models import Notice
from core.refusals import Refusal
from games.models import Result
from modes.clubs import joining, running
from modes.clubs.events import scheduling
from modes.clubs.events.plans import WEEK
from modes.clubs.models import Attempt, Event, Place, Repeat
from tests.factories import as_visitor, make_user
from tests.faults.test_duels import at_once
from tests.modes.clubs.steps import make_club, make_event, move_back
from tests.servers import wait_until
from tests.sockets import GameSocket, Player


def each_at_once(work, arguments):
    """Returns the reason of each refusal, or None."""

    def on_its_own_connection(argument):
        try:
            work(argument)
        except Refusal as refusal:
            return refusal.reason
        finally:
            connection.close()

    return Counter(at_once(on_its_own_connection, arguments))


def test_the_last_place_goes_to_one_and_one_organiser_stays(
    transactional_db, ada, ben, monkeypatch
):
    monkeypatch.setattr(joining, "MOST_MEMBERS", 3)
    club, late = make_club(ada, ben), [make_user(f"player{number}") for number in range(5)]
    key = club.invitation.key
    assert each_at_once(lambda user: joining.join(user.pk, key), late) == {None: 1, "club_full": 4}
    running.set_organiser(as_visitor(ada), club.pk, ben.pk, is_organiser=True)
    left = each_at_once(lambda user: running.leave(as_visitor(user), club.pk), [ada, ben])
    assert left == {None: 1, "last_organiser": 1}


@pytest.mark.hosted
def test_two_processes_run_the_sites_weekly_event_once(server, second_server):
    assert each_at_once(lambda _: scheduling.keep_sites_own(), range(5)) == {None: 5}
    repeat = Repeat.objects.get()
    for made in (2, 3):
        wait_until(lambda made=made: repeat.events.count() >= made)
        assert list(repeat.events.order_by("number").values_list("number")) == [
            (number,) for number in range(1, made + 1)
        ]
        wait_until(lambda made=made: repeat.events.get(number=made - 1).is_announced)
        with transaction.atomic():
            Repeat.objects.update(starts_at=F("starts_at") - WEEK, ends_at=F("ends_at") - WEEK)
            for event in repeat.events.all():
                move_back(event, WEEK)
    wait_until(lambda: Event.objects.exclude(closed_at=None).count() == 2)


@pytest.mark.hosted
def test_each_attempt_starts_once_and_the_process_that_is_left_closes_the_event(
    server, second_server
):
    users = [make_user(f"player{number}") for number in range(6)]
    event = make_event(make_club(*users), lasts=dt.timedelta(minutes=10), deals=1)
    asking = [Player(site, user) for user in users for site in (server, second_server)]
    games = at_once(lambda player: player.post("games", event=event.pk, round=1)["id"], asking)
    assert (len(set(games)), Attempt.objects.count()) == (6, 6)
    sockets = [GameSocket(second_server, row.entrant.game) for row in Attempt.objects.all()[:3]]
    at_once(lambda socket: socket.do("resign"), sockets)

    move_back(event, dt.timedelta(minutes=10))
    second_server.kill()
    told = Notice.objects.filter(kind="event_over")
    wait_until(lambda: told.count() == 6, 60)
    assert Counter(Result.objects.values_list("status", flat=True)) == {"resigned": 3, "expired": 3}
    assert list(Place.objects.values_list("rank", "half_points")) == [(1, 5)] * 6
    call_command("audit")
