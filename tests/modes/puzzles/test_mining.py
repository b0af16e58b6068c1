"""Mining the site's own games, and a player's own mistakes."""

import datetime as dt
import os
from concurrent.futures import Future

import pytest
from django.db import transaction
from django.utils import timezone
from time_machine import travel

from core.models import Job
from games.dealing.creating import create_game
from games.dealing.dailies import start_daily
from games.dealing.practice import start_from, start_import
from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.models import Embargo, Game, Layout
from games.modes import CASUAL
from games.play.loaded import Play
from games.solver import pool
from games.solver.answers import SolverFailed
from modes.puzzles import mining
from modes.puzzles.finding.sources import from_a_game
from modes.puzzles.models import GameToMine, Mistake, Puzzle
from tests.accounts.visits import PASSWORD, sign_in, sign_up
from tests.factories import (
    as_visitor,
    begin_now,
    casual,
    client_of,
    do,
    do_jobs,
    make_daily,
    make_race,
    make_user,
    post,
    streak_game,
    win,
)
from tests.games.dealing.test_offline import send
from tests.modes.clubs.steps import begin, make_club, make_event
from tests.modes.duels import steps as duels
from tests.modes.puzzles.steps import (
    LOSING_LINE,
    LOSING_MOVE,
    LOST_DEAL,
    SURVIVE,
    attempt,
    lose_a_game,
    start,
    verdict,
)
from tests.processes import have_ended, started_with
from tests.profiles.test_download import download
from tests.servers import wait_until

pytestmark = pytest.mark.usefixtures("no_starter_set")
MINUTE = dt.timedelta(minutes=1)
MINER = "modes.puzzles.finding.sources"


def in_this_process(function, *arguments):
    """Stands in for the pool, to save the time that a process takes to load the miner."""
    search = Future()
    search.set_result(from_a_game(*arguments))
    return search


@pytest.fixture
def quick_miner(monkeypatch):
    monkeypatch.setattr(pool, "most_workers", 1)
    monkeypatch.setattr(pool, "request_in_spare_time", in_this_process)


def mined(after=MINUTE):
    with travel(timezone.now() + after):
        do_jobs(mining.mine_next_game)
    return list(Puzzle.objects.filter(source="game"))


def miners_jobs():
    return Job.objects.filter(task=mining.mine_next_game.name)


def test_the_miner_is_a_process_that_gives_way_to_all_others_and_then_ends(ada):
    win(casual(ada))
    lose_a_game(ada)
    assert {puzzle.goal for puzzle in mined()} == {"finish", "survive"}
    (miner,) = started_with(MINER)
    assert os.sched_getscheduler(miner.pid) == os.SCHED_IDLE
    wait_until(lambda: have_ended([miner]))
    assert (GameToMine.objects.count(), miners_jobs().count()) == (0, 0)


def test_with_a_limit_on_searches_the_miner_has_no_process_of_its_own(ada, monkeypatch):
    monkeypatch.setattr(pool, "most_workers", 1)
    lose_a_game(ada)
    assert mined()
    assert not started_with(MINER)


def test_games_wait_for_the_next_minute_and_the_latest_loss_goes_first(
    ada, quick_miner, monkeypatch, set_time
):
    def note(function, start, line):
        lengths.append(len(line))
        return in_this_process(function, start, ())

    lengths = []
    monkeypatch.setattr(pool, "request_in_spare_time", note)
    set_time("2030-05-01 12:00:10")
    do(casual(ada), "1a", "resign")
    set_time("2030-05-01 12:00:20")
    do(casual(ada), "1a", "1b", "resign")
    set_time("2030-05-01 12:00:30")
    win(casual(ada))
    mined(after=dt.timedelta(seconds=20))
    assert not lengths
    mined(after=dt.timedelta(seconds=30))
    assert (lengths[:2], len(lengths)) == ([2, 1], 3)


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
    assert [row["outcome"] for row in files["puzzles.jsonl"]] == ["failed", "solved"]
    assert [row["board"] for row in files["mistakes.jsonl"]] == [puzzle.board]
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
    ],
    ids=["kept off the profile", "banned"],
)
@pytest.mark.parametrize("when", ["before", "during"])
def test_a_private_game_is_never_mined(ada, monkeypatch, quick_miner, hide, when):
    game, asked = lose_a_game(ada), []

    def hide_meanwhile(*arguments):
        asked.append(hide(game))
        return in_this_process(*arguments)

    monkeypatch.setattr(pool, "request_in_spare_time", hide_meanwhile)
    if when == "before":
        hide(game)
    assert (mined(), bool(asked)) == ([], when == "during")
    assert not GameToMine.objects.exists()


def test_a_game_waits_for_its_spoiler_rule_however_long(ada, quick_miner, time_machine):
    lose_a_game(ada)
    lifts_at = timezone.now() + 10 * mining.GIVEN_UP_AFTER
    Game.objects.update(embargo=Embargo.objects.create(lifts_at=lifts_at))
    time_machine.move_to(lifts_at - 10 * MINUTE)
    for _ in range(2):
        mining.mine_next_game.enqueue()
        assert not mined()
    assert miners_jobs().get().due_at == lifts_at
    assert mined(after=11 * MINUTE)


def test_imports_puzzles_and_an_old_backlog_are_left(hers, ada, survive, quick_miner, time_machine):
    do(Play.load(start_import(as_visitor(ada), f"#{LOST_DEAL}").game), *LOSING_LINE, "resign")
    do(start(hers), "1d", "resign")
    assert not GameToMine.objects.exists()
    lose_a_game(ada)
    time_machine.move_to(timezone.now() + 2 * mining.GIVEN_UP_AFTER)
    assert (mined(), GameToMine.objects.count()) == ([], 0)


def test_a_game_whose_search_fails_holds_up_no_other_and_is_tried_again(
    ada, quick_miner, monkeypatch
):
    def fail_on_the_loss(function, start, line):
        if len(line) == len(LOSING_LINE):
            raise SolverFailed
        return in_this_process(function, start, line)

    win(casual(ada))
    lose_a_game(ada)
    monkeypatch.setattr(pool, "request_in_spare_time", fail_on_the_loss)
    assert not mined()
    assert miners_jobs().get().error == "SolverFailed"
    assert [puzzle.goal for puzzle in mined(after=2 * MINUTE)] == ["finish"]
    monkeypatch.setattr(pool, "request_in_spare_time", in_this_process)
    mined(after=3 * MINUTE)
    assert Mistake.objects.exists()


def test_of_two_workers_on_one_game_only_one_stores_and_goes_on(ada, quick_miner):
    lose_a_game(ada)
    miners_jobs().delete()
    for store in [mining.mine_next_game.function() for _ in range(2)]:
        with transaction.atomic():
            store()
    assert (Mistake.objects.count(), miners_jobs().count()) == (1, 1)


def test_a_race_that_someone_else_ends_without_a_move_frees_its_games(ada, ben, quick_miner):
    race, (hers, his) = make_race(ada, ben)
    begin_now(race)
    lose_from(SURVIVE.position, hers.game, "1d")
    assert not mined()
    do(Play.load(Game.objects.get(pk=his.game.pk)), "resign")
    assert mined()


def a_daily(user):
    return start_daily(as_visitor(user), make_daily().date).game


def a_race(user):
    race, (play, _) = make_race(user, make_user("cy"))
    begin_now(race)
    return play.game


def a_duel(user):
    return duels.play_of(user, duels.live_duel(user, make_user("cy"))).game


def a_public_round(user):
    return begin(user, make_event(None)).game


def a_clubs_round(user):
    return begin(user, make_event(make_club(user))).game


def lose_from(position, game, *line):
    Layout.objects.filter(pk=game.layout_id).update(board=format_board(position))
    return do(Play.load(Game.objects.get(pk=game.pk)), *line, "resign").game


@pytest.mark.parametrize("begun", [a_daily, a_race, a_duel, a_public_round, a_clubs_round])
def test_a_lost_contest_comes_back_once_it_has_closed(hers, ada, quick_miner, time_machine, begun):
    ada.shows_casual_games = False
    ada.save()
    game = lose_from(SURVIVE.position, begun(ada), "1d")
    assert not mined()
    assert "waiting to be looked at" in hers.get("/puzzles/").text
    time_machine.move_to(game.embargo.lifts_at + dt.timedelta(minutes=1))
    mined()
    assert Mistake.objects.get(player=ada).game == game


def test_a_lost_streak_game_and_an_offline_one_come_back_at_once(hers, ada, quick_miner):
    lose_from(SURVIVE.position, streak_game(ada).game, "1d")
    assert send(hers, *LOSING_LINE, "resign", deal=LOST_DEAL).status_code == 201
    mined()
    assert {mistake.game.kind for mistake in Mistake.objects.all()} == {"streak", "casual"}


@pytest.mark.parametrize("is_practice", [False, True])
def test_a_clubs_cards_make_no_puzzle_for_others(hers, ada, ben, quick_miner, is_practice):
    game = lose_from(SURVIVE.position, a_clubs_round(ada), *([] if is_practice else ["1d"]))
    if is_practice:
        do(Play.load(start_from(as_visitor(ada), game.pk).game), "1d", "resign")
    win(Play.load(a_clubs_round(ada)))
    Embargo.objects.update(lifts_at=timezone.now())
    (puzzle,) = mined()
    assert puzzle.owner == ada
    assert client_of(ben).get(puzzle.get_absolute_url()).status_code == 404
    assert attempt(hers, "mistake", "4d")["outcome"] == "solved"


@pytest.mark.parametrize("has_an_account", [False, True])
def test_a_guests_loss_follows_them_into_an_account(
    client, quick_miner, time_machine, has_an_account
):
    def lose_as_a_guest():
        game_id = post(client, "games", {"deal": LOST_DEAL}).json()["id"]
        do(Play.load(Game.objects.get(pk=game_id)), *LOSING_LINE, "resign")

    if has_an_account:
        (user := make_user("Marian")).set_password(PASSWORD)
        user.save()
    lose_as_a_guest()
    assert not mined()
    time_machine.move_to(timezone.now() + 2 * mining.GIVEN_UP_AFTER)
    (sign_in if has_an_account else sign_up)(client)
    assert "waiting to be looked at" in client.get("/puzzles/").text
    mined()
    assert f"Deal 1, move {LOSING_MOVE}" in client.get("/puzzles/").text

    client.logout()
    lose_as_a_guest()
    sign_in(client)
    assert GameToMine.objects.count() == 1
    assert (len(mined()), Mistake.objects.count()) == (1, 1)


def test_a_private_game_is_not_said_to_be_waiting(hers, ada):
    ada.shows_casual_games = False
    ada.save()
    lose_a_game(ada)
    assert "waiting to be looked at" not in hers.get("/puzzles/").text
