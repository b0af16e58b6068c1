"""Mining the site's own games, and a player's own mistakes."""

import datetime as dt
import os
from concurrent.futures import Future

import psutil
import pytest
from django.utils import timezone

from games.dealing.creating import create_game
from games.dealing.practice import start_import
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.models import Embargo, Game, Layout
from games.modes import CASUAL
from games.play.loaded import Play
from games.solver.workers.process import Worker
from puzzles import mining
from puzzles.finding.sources import from_a_game
from puzzles.models import GameToMine, Mistake, Puzzle
from tests.factories import as_visitor, casual, client_of, do, post, win
from tests.profiles.test_download import download
from tests.puzzles.steps import (
    LOSING_LINE,
    LOSING_MOVE,
    LOST_DEAL,
    SURVIVE,
    attempt,
    lose_a_game,
    start,
    verdict,
)

pytestmark = pytest.mark.usefixtures("no_starter_set")


class InThisProcess:
    """The miner's own function, without the seconds that its process takes to start."""

    def __init__(self, module, **bounds):
        pass

    def submit(self, priority, task, *arguments):
        (search := Future()).set_result(from_a_game(*arguments))
        return search

    def close(self):
        pass


@pytest.fixture
def quick_miner(monkeypatch):
    monkeypatch.setattr(mining, "Dispatcher", InThisProcess)


def mined():
    mining.mine_games()
    return list(Puzzle.objects.filter(source="game"))


def test_the_miner_is_a_process_that_gives_way_to_all_others_and_then_ends(ada, monkeypatch):
    policies, close = {}, Worker.close

    def note_and_close(miner):
        policies[miner._process.pid] = os.sched_getscheduler(miner._process.pid)
        close(miner)

    monkeypatch.setattr(Worker, "close", note_and_close)
    mining.mine_games()
    assert not policies
    win(casual(ada))
    lose_a_game(ada)
    assert {it.goal for it in mined()} == {"finish", "survive"}
    ((pid, policy),) = policies.items()
    assert (policy, psutil.pid_exists(pid)) == (os.SCHED_IDLE, False)
    assert not GameToMine.objects.exists()


def test_a_lost_game_comes_back_to_its_player_alone(hers, ada, ben, quick_miner):
    assert post(hers, "games", {"puzzle": "mistake"}).json()["reason"] == "no_mistake_left"
    lose_a_game(ada)
    lose_a_game(ada)
    assert "waiting to be looked at" in hers.get("/puzzles/").text
    (puzzle,) = mined()
    before = play_line(numbered_deal(LOST_DEAL), parse_line(" ".join(LOSING_LINE[:-1])))
    assert (puzzle.position, Mistake.objects.get().move) == (before, LOSING_MOVE)
    assert f"Deal 1, move {LOSING_MOVE}" in hers.get("/puzzles/").text
    his = client_of(ben)
    assert his.get(puzzle.get_absolute_url()).status_code == 404
    for client, which in ((his, puzzle.pk), (his, "next"), (his, "daily"), (hers, "next")):
        assert post(client, "games", {"puzzle": which}).status_code == 404

    table = hers.get(start(hers, "mistake").game.get_absolute_url()).text
    assert ('value="mistake"' in table, ">Done<" in table) == (False, True)
    assert attempt(hers, "mistake", LOSING_LINE[-1])["outcome"] == "failed"
    told = attempt(hers, "mistake", puzzle.saving.split()[0])
    assert (told["outcome"], told["rating_change"]) == ("solved", None)
    assert "put them all right" in hers.get("/puzzles/").text
    files = download(ada)
    assert [it["outcome"] for it in files["puzzles.jsonl"]] == ["failed", "solved"]
    assert [it["board"] for it in files["mistakes.jsonl"]] == [puzzle.board]
    assert download(ben)["puzzles.jsonl"] == download(ben)["mistakes.jsonl"] == []
    ada.delete()
    assert not mined()


def test_a_mistake_that_is_a_fair_puzzle_is_rated_for_others(hers, ada, ben, quick_miner):
    (layout := Layout.of(SURVIVE.position)).save()
    do(Play.load(create_game(as_visitor(ada), CASUAL, layout)), "1d", "resign")
    (puzzle,) = mined()
    assert (puzzle.pk, puzzle.owner) == (SURVIVE.identify(), None)
    assert attempt(client_of(ben), "next", "4d")["rating_change"] > 0
    lose_a_game(ada)
    mined()
    play = start(hers, puzzle.pk)
    assert 'value="mistake"' in hers.get(play.game.get_absolute_url()).text
    assert verdict(hers, do(play, "4d"))["rating_change"] is None
    ada.delete()
    assert mined() == [puzzle]


@pytest.mark.parametrize(
    "hide",
    [
        lambda game: type(game.player).objects.update(shows_casual_games=False),
        lambda game: type(game.player).objects.update(is_active=False),
        lambda game: Game.objects.update(public=False),
    ],
    ids=["kept off the profile", "banned", "a club's"],
)
@pytest.mark.parametrize("when", ["before", "during"])
def test_a_private_game_is_never_mined(ada, monkeypatch, quick_miner, hide, when):
    game, ask, asked = lose_a_game(ada), InThisProcess.submit, []

    def hide_meanwhile(*arguments):
        asked.append(hide(game))
        return ask(*arguments)

    monkeypatch.setattr(InThisProcess, "submit", hide_meanwhile)
    if when == "before":
        hide(game)
    assert (mined(), bool(asked)) == ([], when == "during")
    assert not GameToMine.objects.exists()


def test_a_game_waits_for_its_spoiler_rule_however_long(ada, quick_miner, time_machine):
    lose_a_game(ada)
    lifts_at = timezone.now() + 10 * mining.GIVEN_UP_AFTER
    Game.objects.update(embargo=Embargo.objects.create(lifts_at=lifts_at))
    time_machine.move_to(lifts_at - dt.timedelta(minutes=1))
    assert not mined()
    time_machine.move_to(lifts_at + dt.timedelta(minutes=1))
    assert mined()


def test_imports_puzzles_and_an_old_backlog_are_left(hers, ada, survive, quick_miner, time_machine):
    do(Play.load(start_import(as_visitor(ada), f"#{LOST_DEAL}").game), *LOSING_LINE, "resign")
    do(start(hers), "1d", "resign")
    assert not GameToMine.objects.exists()
    lose_a_game(ada)
    time_machine.move_to(timezone.now() + 2 * mining.GIVEN_UP_AFTER)
    assert (mined(), GameToMine.objects.count()) == ([], 0)


def test_a_game_that_a_dead_process_had_claimed_is_mined_later(ada, quick_miner, time_machine):
    lose_a_game(ada)
    assert mining._claim_next()
    assert not mined()
    time_machine.move_to(timezone.now() + dt.timedelta(hours=1))
    assert mined()
