"""The one event of a game's end, and the slow work that follows it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection

from accounts.models import User
from core.models import Job
from games.dealing.practice import start_import
from games.models import Flag, Result
from games.moderation import screening
from games.play import deadlines, endings, log
from games.play.endings import set_voided
from tests.factories import (
    as_visitor,
    attempt,
    casual,
    client_of,
    do,
    do_game_jobs,
    make_daily,
    make_race,
    win,
)
from tests.servers import wait_until

pytestmark = pytest.mark.django_db


@pytest.fixture
def heard(set_time):
    def receiver(ending, **kwargs):
        heard.append((ending.game.player.username, ending.result.status, ending.change))

    set_time("2030-05-01 12:00")
    heard = []
    endings.game_ended.connect(receiver)
    yield heard
    endings.game_ended.disconnect(receiver)


def test_each_way_to_end_is_announced_once(heard, ada, ben, set_time):
    win(casual(ada))
    start_import(as_visitor(ben), "Foundations: C-K D-K H-K S-K")
    _, (first, _) = make_race(ada, ben)
    do(first, "resign")
    set_time("2030-05-01 13:00")
    for _ in range(2):
        deadlines.settle_due()
    for voided in (True, True, False, False):
        set_voided(Result.objects.get(kind="casual"), voided=voided, reason="Twice each")
    assert heard == [
        ("ada", "won", "ended"),
        ("ben", "won", "ended"),
        ("ada", "resigned", "ended"),
        ("ben", "expired", "ended"),
        ("ada", "won", "voided"),
        ("ada", "won", "restored"),
    ]


@pytest.mark.parametrize("is_being_screened", [False, True])
def test_the_jobs_of_a_deleted_game_end_quietly(ada, monkeypatch, is_being_screened):
    def evidence_while_ada_leaves(play):
        ada.delete()
        return ["Fast"]

    win(casual(ada), seconds=1)
    if is_being_screened:
        monkeypatch.setattr(screening, "evidence_against", evidence_while_ada_leaves)
    else:
        ada.delete()
    do_game_jobs()
    left = Job.objects.filter(task__in=[screening.screen_win.name, log.pack_log.name])
    assert (Flag.objects.count(), left.count()) == (0, 0)


def test_a_win_that_was_voided_before_it_was_screened_is_screened_if_it_is_restored(ada):
    win(casual(ada), seconds=1)
    for voided, flags in [(True, 0), (False, 1)]:
        set_voided(Result.objects.get(), voided=voided, reason="Look again")
        do_game_jobs()
        assert Flag.objects.count() == flags


def test_a_receiver_that_breaks_a_constraint_stops_no_other_deadline(ada, ben, set_time, caplog):
    def receiver(ending, **kwargs):
        if ending.game.player == ada:
            User.objects.create(username="ben")

    set_time("2030-05-01 12:00")
    make_race(ada, ben)
    set_time("2030-05-01 13:00")
    endings.game_ended.connect(receiver)
    try:
        deadlines.settle_due()
    finally:
        endings.game_ended.disconnect(receiver)
    assert (Result.objects.get().player, "IntegrityError" in caplog.text) == (ben, True)
    deadlines.settle_due()
    assert Result.objects.count() == 2


def delete_account_during(work, user):
    """`work` begins once the deletion has its first lock, and runs until it has to wait."""
    user.set_password("four free cells")
    user.save()

    def work_and_close():
        try:
            work()
        finally:
            connection.close()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def begin_after_the_first_lock(execute, sql, *arguments):
        found = execute(sql, *arguments)
        if "FOR UPDATE" in sql and not begun:
            begun.append(thread.submit(work_and_close))
            wait_until(is_waiting)
        return found

    begun, client = [], client_of(user)
    with ThreadPoolExecutor(1) as thread, connection.execute_wrapper(begin_after_the_first_lock):
        assert client.post("/accounts/delete/", {"password": "four free cells"}).status_code == 302
    return begun[0]


@pytest.mark.hosted
@pytest.mark.parametrize("contest", ["race", "daily"])
def test_a_win_and_the_deletion_of_its_account_do_not_deadlock(transactional_db, ada, ben, contest):
    play = make_race(ada, ben)[1][0] if contest == "race" else attempt(ada, make_daily())
    winning = delete_account_during(lambda: win(play), ada)
    assert isinstance(winning.exception(), IntegrityError)  # its game has gone


@pytest.mark.hosted
def test_nor_do_a_job_and_that_deletion(transactional_db, ada):
    game = do(casual(ada), "1a", "resign").game
    assert delete_account_during(do_game_jobs, ada).exception() is None
    assert not log.pack_log.pending(game_id=game.pk)
