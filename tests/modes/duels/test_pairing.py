"""Whom "Play anyone" finds."""

import datetime as dt

import pytest
from django.db import connection
from django.test import Client

from accounts import relations
from core.models import Job
from games.dealing import stock
from games.models import Game
from games.solver import pool
from leaderboards.models import Rating
from modes.duels import deciding, pairing
from modes.duels.challenges import challenge
from modes.duels.models import Duel, Seek
from tests.factories import as_visitor, casual, client_of, do_jobs, make_user, post, win
from tests.modes.duels.steps import (
    end,
    games_of,
    live_duel,
    move_back,
    rating,
    recording_of,
    seek,
    state,
    wait_for_a_bot,
)

pytestmark = pytest.mark.django_db


def rated(name, value):
    Rating.objects.create(player=(user := make_user(name)), value=value)
    return user


def test_two_who_seek_at_once_start_together_on_one_secret_deal(ada, ben):
    reply = post(client_of(ada), "duels")
    first = reply.json()
    assert (reply.status_code, first["phase"], first["game"], first["rival"]) == (
        201,
        "seeking",
        None,
        None,
    )
    second = post(client_of(ben), "duels").json()
    assert (second["id"], second["phase"], second["rated"]) == (first["id"], "countdown", True)
    assert second["rival"] == {"kind": "live", "name": "ada"}
    assert state(ada, first["id"])["rival"] == {"kind": "live", "name": "ben"}
    one, other = games_of(first["id"])
    assert (one.layout, one.started_at, one.layout.number) == (other.layout, other.started_at, None)
    assert one.deadline - one.started_at == dt.timedelta(minutes=15)
    assert (one.undo_allowed, one.help_allowed, one.pause_allowed) == (True, False, False)


@pytest.mark.parametrize(("seconds_late", "on_the_clock"), [(12, 0), (70, 40_000)])
def test_a_live_duels_clock_waits_half_a_minute_for_the_table(
    ada, ben, set_time, time_machine, seconds_late, on_the_clock
):
    set_time("2030-05-01 12:00")
    duel_id = live_duel(ada, ben)
    time_machine.shift(3 + seconds_late)
    game = client_of(ben).get(f"/api/v1/games/{state(ben, duel_id)['game']}").json()
    assert game["elapsed_ms"] == on_the_clock
    assert state(ben, duel_id)["ends_in_ms"] == 900_000 - on_the_clock


def test_the_nearest_in_rating_is_taken_and_a_far_one_only_after_a_moment(set_time, time_machine):
    set_time("2030-05-01 12:00")
    low, high, higher, middle = (rated(f"r{value}", value) for value in (1000, 1900, 2200, 1400))
    ids = {user: seek(user) for user in (low, high, higher)}
    assert not Duel.objects.exists()
    time_machine.shift(pairing.WIDEN_AFTER)
    ids[middle] = seek(middle)
    do_jobs(pairing.pair_everyone)
    assert [state(user, ids[user])["rival"]["name"] for user in (middle, high)] == [
        "r1000",
        "r2200",
    ]


def test_a_bot_comes_last_and_the_attempt_then_waits(ada, set_time, time_machine):
    set_time("2030-05-01 12:00")
    duel_id = seek(ada)
    time_machine.shift(3)
    do_jobs(pairing.pair_everyone)
    assert state(ada, duel_id)["phase"] == "seeking"
    time_machine.shift(2)  # no worker is needed
    found = state(ada, duel_id)
    assert (found["rival"], found["rated"]) == ({"kind": "bot", "name": "Tortoise bot"}, False)
    end(ada, duel_id, 5)
    found = state(ada, duel_id)
    assert (found["phase"], found["outcome"], found["rating_change"]) == ("over", "won", None)
    assert found["open_for_ms"] > 6.9 * 24 * 3600_000
    assert rating(ada) == (1500, 0)


def test_a_job_finds_the_bot_with_nobody_asking_and_then_none_is_left(ada, set_time, time_machine):
    set_time("2030-05-01 12:00")
    seek(ada)
    for seconds, duels in [(1.9, 0), (0.1, 0), (1.9, 0), (0.1, 1)]:
        time_machine.shift(dt.timedelta(seconds=seconds))
        do_jobs(pairing.pair_everyone)
        assert Duel.objects.count() == duels
    assert not Job.objects.filter(task=pairing.pair_everyone.name).exists()


def test_someone_live_comes_before_a_recording(ada, ben):
    waiting = seek(cy := make_user("cy"))
    Seek.objects.update(is_cancelled=True)
    recording_of(ada)
    Seek.objects.update(is_cancelled=False)
    assert seek(ben)
    assert state(cy, waiting)["rival"] == {"kind": "live", "name": "ben"}


def test_a_recording_that_ends_during_the_wait_comes_before_a_bot(ada, ben):
    playing, looking = wait_for_a_bot(seek(ada)), seek(ben)
    end(ada, playing, 50)
    assert state(ben, wait_for_a_bot(looking))["rival"] == {"kind": "recording", "name": "ada"}


def test_a_recording_is_raced_once_never_by_its_player_and_not_while_it_is_played(ada, ben):
    playing = wait_for_a_bot(seek(ada))
    looking = seek(ben)
    assert state(ben, looking)["phase"] == "seeking"
    pairing.cancel(looking)
    end(ada, playing, None)  # giving up does not take it back
    own = seek(ada)
    assert state(ada, own)["phase"] == "seeking"
    pairing.cancel(own)

    taken = state(ben, seek(ben))
    assert (taken["id"], taken["rival"]) == (playing, {"kind": "recording", "name": "ada"})
    assert state(cy := make_user("cy"), seek(cy))["phase"] == "seeking"
    first = state(ada, playing)
    assert (first["phase"], first["rival"]["name"], first["outcome"]) == ("waiting", "ben", None)


def test_the_recording_nearest_in_rating_is_taken(ada):
    players = [rated(f"r{value}", value) for value in (1100, 1550, 1900)]
    duels = [wait_for_a_bot(seek(player)) for player in players]
    for player, duel_id in zip(players, duels, strict=True):
        end(player, duel_id, 50)
    assert state(ada, seek(ada))["rival"]["name"] == "r1550"


def test_a_sixth_attempt_does_not_wait(ada):
    duels = [recording_of(ada, None) for _ in range(6)]
    assert [state(ada, duel_id)["unmatched"] for duel_id in duels] == [None] * 5 + ["too_many"]
    assert "5 attempts waiting" in client_of(ada).get(f"/duels/{duels[-1]}/").text


def test_a_recording_expires_after_a_week(ada, ben, set_time, time_machine):
    set_time("2030-05-01 12:00")
    duel_id = recording_of(ada, 5)
    time_machine.shift(dt.timedelta(days=7, seconds=10))
    assert state(ben, seek(ben))["phase"] == "seeking"
    deciding.settle_due()
    assert Duel.objects.get(pk=duel_id).unmatched == "expired"
    assert state(ada, duel_id)["outcome"] == "won"
    assert Client().get(f"/api/v1/games/{state(ada, duel_id)['game']}").status_code == 200


def test_an_attempt_whose_cards_were_never_seen_is_nobodys_rival(ada, ben):
    move_back(duel_id := wait_for_a_bot(seek(ada)), minutes=16)
    assert state(ada, duel_id)["unmatched"] == "withdrawn"
    assert state(ben, seek(ben))["phase"] == "seeking"


def test_a_guest_gets_a_bot_at_once_and_keeps_the_duel_on_signing_in(ada, ben, client):
    recording_of(ada)
    seek(ada)
    duel = post(client, "duels").json()
    assert (duel["phase"], duel["rival"]["kind"], duel["unmatched"]) == (
        "countdown",
        "bot",
        "guest",
    )
    client.force_login(ben)
    assert state(ben, duel["id"])["game"] == duel["game"]


@pytest.mark.parametrize("blocker", ["ada", "ben"])
def test_blocked_players_do_not_meet(ada, ben, blocker):
    recording_of(ada)
    relations.block(*((ada, ben) if blocker == "ada" else (ben, ada)))
    ids = {user: seek(user) for user in (ada, ben)}
    assert [state(*pair)["phase"] for pair in ids.items()] == ["seeking"] * 2


def test_asking_again_gives_the_same_duel_until_the_attempt_is_over(ada):
    client, duel_id = client_of(ada), seek(ada)
    for body in ({}, {"bot": "fox"}):
        reply = post(client, "duels", body)
        assert (reply.status_code, reply.json()["id"]) == (200, duel_id)
        wait_for_a_bot(duel_id)
    end(ada, duel_id, None)
    assert post(client, "duels").status_code == 201


def test_asking_again_gives_the_same_duel_even_past_the_limit(ada, fresh_allowances):
    client = client_of(ada)
    assert len({post(client, "duels").json()["id"] for _ in range(22)}) == 1


def test_cancelling(ada, ben):
    client, duel_id = client_of(ada), seek(ada)
    assert post(client_of(ben), f"duels/{duel_id}/cancel").status_code == 404
    for _ in range(2):
        found = post(client, f"duels/{duel_id}/cancel").json()
        assert (found["phase"], found["game"], found["unmatched"]) == ("over", None, "cancelled")
    assert state(ben, seek(ben))["phase"] == "seeking"
    assert post(client, f"duels/{seek(ada)}/cancel").json()["reason"] == "already_paired"


def test_a_seek_that_an_outage_left_behind_is_cancelled(ada, ben, set_time, time_machine):
    set_time("2030-05-01 12:00")
    duel_id = seek(ada)
    time_machine.shift(30)
    assert state(ben, seek(ben))["phase"] == "seeking"
    assert state(ada, duel_id)["unmatched"] == "cancelled"


def test_a_chosen_bot_is_practice_and_an_unchosen_one_suits_the_player(ada, ben):
    chosen = post(client_of(ada), "duels", {"bot": "falcon"}).json()
    assert (chosen["rival"]["name"], chosen["open_for_ms"]) == ("Falcon bot", None)
    win(casual(ben), seconds=130)
    assert state(ben, wait_for_a_bot(seek(ben)))["rival"]["name"] == "Fox bot"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"bot": "dragon"}, "no_such_bot"),
        ({"bot": "fox", "rival": "ben"}, "bot_and_rival"),
        ({"rivl": "ben"}, "invalid_field"),
    ],
)
def test_a_bad_request_starts_nothing(ada, body, reason):
    assert post(client_of(ada), "duels", body).json()["reason"] == reason
    assert (Seek.objects.count(), Game.objects.count()) == (0, 0)


def test_with_deals_in_stock_nothing_asks_the_solver(ada, ben, client, no_solver):
    while stock.QUICK.deals.count() < 2:
        stock.restock.function(str(stock.QUICK), depth=4)()
    no_solver()
    seek(ada)
    assert [post(visitor, "duels").json()["phase"] for visitor in (client_of(ben), client)] == [
        "countdown"
    ] * 2


@pytest.mark.parametrize("way", ["seek", "challenge"])
def test_the_solver_is_never_awaited_under_a_lock(transactional_db, ada, ben, monkeypatch, way):
    searches, request = [], pool.request_two_wins

    def search(*arguments, **options):
        searches.append(connection.in_atomic_block)
        return request(*arguments, **options)

    monkeypatch.setattr(pool, "request_two_wins", search)
    live_duel(ada, ben) if way == "seek" else challenge(as_visitor(ada), "ben")
    assert (Duel.objects.count(), set(searches)) == (1, {False})
