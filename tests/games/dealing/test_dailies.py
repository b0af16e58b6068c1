import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from core.models import Job
from games.dealing import dailies
from games.dealing.dailies import winnable_layout
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.models import Daily, Embargo, Layout, Result
from games.moderation.dailies import set_daily
from games.play import deadlines
from games.play.deadlines import load_settled
from games.solver.answers import Proof, Verdict
from games.solver.solving import solve_shortest
from tests.factories import (
    attempt,
    client_of,
    do,
    known_layout,
    make_daily,
    make_finishable,
    post,
    win,
)


@pytest.fixture
def daily(db, set_time):
    set_time("2030-05-01 12:00")
    return make_daily()


def start(user, date="2030-05-01"):
    return post(client_of(user), "games", {"daily": date})


@pytest.mark.thorough
def test_the_first_daily_waits_for_no_proof_and_the_coming_ones_are_proved(db, set_time, settings):
    settings.SECRET_KEY = "quickly proved"
    set_time("2030-05-01 12:00")
    dailies.deal_ahead()
    assert Daily.objects.get().layout.par_at_least is None
    dailies.prove_daily.run_due()
    layouts = [daily.layout for daily in Daily.objects.order_by("date")]
    assert len({layout.board for layout in layouts}) == 1 + dailies.DAYS_AHEAD
    assert [layout.par_proved for layout in layouts] == [False, True, True]
    for layout in layouts:
        line = parse_line(layout.solution)
        assert play_line(layout.position, line).is_won
        assert (layout.number, layout.verdict, layout.par) == (None, "winnable", len(line))
    dailies.deal_ahead()
    assert not Job.objects.exists()


def proofs_leave(monkeypatch, *gaps, meanwhile=lambda: None):
    """Has each proof end with its bound that many moves short. Returns the positions asked."""
    asked, gaps = [], iter(gaps)

    def await_proof(layout):
        asked.append(layout.position)
        meanwhile()
        line = solve_shortest(layout.position).line
        return Proof(Verdict.WINNABLE, line, len(line) - next(gaps))

    monkeypatch.setattr(dailies, "await_proof", await_proof)
    monkeypatch.setattr(dailies, "DAYS_AHEAD", 1)
    return asked


def test_a_shuffle_that_is_not_proved_is_passed_over(daily, monkeypatch):
    asked = proofs_leave(monkeypatch, 1, 2, 0)
    dailies.deal_ahead()
    dailies.prove_daily.run_due()
    layout = Daily.objects.get(date="2030-05-02").layout
    assert (asked.index(layout.position), layout.par_proved) == (2, True)


def test_a_daily_that_staff_chose_keeps_its_cards_whatever_is_proved(daily, monkeypatch):
    asked, chosen = proofs_leave(monkeypatch, 1), known_layout()
    set_daily(dt.date(2030, 5, 2), chosen)
    for _ in range(2):
        dailies.prove_daily.run_due()
        dailies.deal_ahead()
    layout = Daily.objects.get(date="2030-05-02").layout
    assert asked == [chosen.position] == [layout.position]
    assert layout.par_at_least + 1 == layout.par < chosen.par


@pytest.mark.parametrize("was_dealt", [True, False])
def test_a_daily_that_opens_during_its_proof_keeps_its_par(daily, monkeypatch, set_time, was_dealt):
    date, seen = dt.date(2030, 5, 2), []

    def open_it():
        set_time("2030-05-02 00:00")
        seen.append(dailies.find(date).layout)

    proofs_leave(monkeypatch, 0, meanwhile=open_it)
    if was_dealt:
        make_daily(date)
    dailies.deal_ahead()
    dailies.prove_daily.run_due()
    layout = dailies.find(date).layout
    assert (layout, layout.par, layout.par_at_least) == (seen[0], seen[0].par, None)
    assert not Job.objects.exists()


def test_a_daily_follows_from_the_secret(settings):
    first = winnable_layout("2030-05-01").board
    assert winnable_layout("2030-05-01").board == first
    settings.SECRET_KEY = "another secret"
    assert winnable_layout("2030-05-01").board != first


def test_a_daily_is_stored_once_when_two_try(transactional_db):
    def deal(date):
        try:
            return dailies.deal(date).layout_id
        finally:
            connection.close()

    date = dt.date(2030, 5, 1)
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(deal, [date, date])
    assert first == second
    assert not Layout.objects.filter(daily=None).exists()
    assert not Embargo.objects.filter(daily=None).exists()


def test_a_player_gets_one_attempt(daily, ada):
    first, again = start(ada, "today"), start(ada)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json()["id"] == again.json()["id"]
    do(attempt(ada, daily), "resign")
    assert start(ada).json()["status"] == "resigned"


def test_a_guest_must_sign_in_for_an_open_daily(daily, client):
    assert post(client, "games", {"daily": "today"}).status_code == 401


def test_a_daily_cannot_be_started_before_its_date(daily, ada, set_time):
    set_time("2030-04-30 23:59:59.999")
    assert start(ada).status_code == 404


def test_in_the_last_hour_attempts_go_on_but_none_starts(daily, ada, ben, set_time):
    set_time("2030-05-01 23:59:59.999")
    assert "Time left for a ranked win" in client_of(ada).get("/daily/").text
    assert start(ada).status_code == 201
    set_time("2030-05-02 00:00")
    assert (start(ben).status_code, start(ben).json()["code"]) == (409, "daily_closing")
    set_time("2030-05-02 00:59:59.999")
    assert win(attempt(ada, daily)).unranked_reason() is None


def test_a_win_after_the_close_is_kept_but_unranked(daily, ada, set_time):
    play = attempt(ada, daily)
    set_time("2030-05-02 01:00:00.001")
    assert start(ada).json()["id"] == play.game.pk
    win(play)
    result = Result.objects.get()
    assert (result.status, result.unranked_reason, result.on_boards) == ("won", "late", False)


def test_a_closed_daily_is_practice_for_anyone(daily, ada, client, set_time):
    win(attempt(ada, daily))
    set_time("2030-05-02 01:00")
    for reply in (start(ada), post(client, "games", {"daily": "2030-05-01"})):
        assert (reply.status_code, reply.json()["kind"]) == (201, "practice")


def test_an_attempt_left_finishable_is_won_at_the_close(daily, ada, ben, set_time):
    finishable, unfinished = attempt(ada, daily), attempt(ben, daily)
    set_time("2030-05-01 12:03")
    make_finishable(finishable)
    set_time("2030-05-02 03:00")
    deadlines.settle_due()
    result = Result.objects.get()
    assert (result.player, result.on_boards, result.elapsed_ms) == (ada, True, 180_000)
    assert result.finished_at == daily.closes_at
    assert not load_settled(unfinished.game).history.is_over
