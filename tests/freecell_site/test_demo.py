from collections import Counter
from itertools import count

import pytest
from django.core.management import CommandError, call_command

from freecell_site.management.commands import demo
from games.coach import asking
from games.models import Daily, Game, Result
from games.play.endings import result_of
from games.play.loaded import Play
from games.refusals import SolverUnavailable
from modes.clubs.models import Club
from modes.duels.models import Duel


@pytest.fixture(autouse=True)
def small_demo(monkeypatch):
    monkeypatch.setattr(demo, "DAYS", 2)
    monkeypatch.setattr(demo, "DEALS", ())
    monkeypatch.setattr(demo, "STREAK_GAMES", 2)
    monkeypatch.setattr(demo, "DUEL_ROUNDS", 10)
    monkeypatch.setattr(demo, "EVENT_WEEKS", 1)
    monkeypatch.setattr(demo, "EVENT_DEALS", 1)
    monkeypatch.setattr(demo, "PLAYERS", {"ace": (1.6, 1.0), "king": (4.5, 0.6)})


def test_demo_plays_closed_dailies_through_the_engine_once(transactional_db, client):
    call_command("demo")
    games = Game.objects.count()
    call_command("demo")

    assert Game.objects.count() == Result.objects.count() == games > 2
    played = Daily.objects.exclude(game=None)  # the other tests' server may have dealt today's
    assert [daily.is_closed for daily in played] == [True, True]
    for result in Result.objects.all():
        replayed = result_of(result.game, Play.load(result.game).history)
        assert (replayed.status, replayed.moves) == (result.status, result.moves)
        assert result.player.is_demo
        assert not result.player.has_usable_password()
    assert ">solver</span>" in client.get("/leaderboards/?period=all").text
    assert ">solver</span>" in client.get("/leaderboards/streaks/").text
    assert client.get("/leaderboards/ratings/").text.count(">solver</span>") == 4  # and podium
    assert not Duel.objects.filter(closed_at=None).exists()  # none is left to be a recording
    assert ">solver</span>" in client.get("/events/").text
    assert Club.objects.get().events.get().places.exists()
    call_command("audit")


def test_demo_waits_for_a_slow_solver_and_goes_on_after_one_that_fails(
    transactional_db, monkeypatch
):
    monkeypatch.setattr(asking, "WAIT_SECONDS", 0)
    play_out, calls = demo.play_out, count()

    def fail_now_and_then(*arguments):
        if next(calls) % 3 == 2:
            raise SolverUnavailable
        return play_out(*arguments)

    monkeypatch.setattr(demo, "play_out", fail_now_and_then)
    monkeypatch.setattr(demo, "PLAYERS", {"ace": (1.6, 1.0), "king": (4.5, 1.0)})
    monkeypatch.setattr(demo, "DUEL_ROUNDS", 1)
    monkeypatch.setattr(demo, "DAYS", 1)
    monkeypatch.setattr(demo, "STREAK_GAMES", 0)
    for _ in range(5):
        with pytest.raises(CommandError, match="Run the command again"):
            call_command("demo")
    call_command("demo")
    kinds = Counter(Result.objects.values_list("kind", flat=True))
    assert kinds == {"daily": 2, "streak": 6, "duel": 2, "event": 4}
    assert Game.objects.count() == 14
