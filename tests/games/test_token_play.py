"""What a token may start, see and play, and what that counts for."""

import datetime as dt

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

from accounts.models import Notice
from accounts.visitors import Visitor
from games.access.listings import games_to_watch, recent_wins
from games.dealing import dailies
from games.dealing.creating import create_game
from games.models import Game, Layout, Result, Terms, Unranked
from games.moderation.audit import fault_in
from games.modes import Mode
from games.play import marks
from games.play.loaded import Play
from games.refusals import ContestWithToken
from leaderboards.daily_streaks import streaks_of
from leaderboards.personal_bests import personal_bests
from modes.duels.models import Seek
from modes.puzzles.models import Puzzle, PuzzleRating
from profiles.statistics import summarise
from tests.factories import (
    attempt,
    begin_now,
    casual,
    client_of,
    do,
    make_daily,
    make_finishable,
    make_race,
    make_room,
    post,
    program_of,
    streak_game,
    token_of,
    win,
)
from tests.modes.clubs.steps import begin, make_club, make_event
from tests.modes.duels.steps import live_duel, play_of, seek
from tests.modes.puzzles import steps as puzzles
from tests.sockets import GameSocket, Socket

pytestmark = pytest.mark.django_db


def started(program, **asked):
    return Play.load(Game.objects.get(pk=post(program, "games", asked).json()["id"]))


def test_whatever_it_starts_is_a_bots(ada):
    program, over = program_of(ada), do(casual(ada), "1a", "resign").game.pk
    closed = make_daily(dailies.today() - dt.timedelta(days=3)).date.isoformat()
    bodies = [{}, {"deal": 1}, {"text": "#1"}, {"daily": closed}, {"lesson": "cells"}]
    replies = [
        post(program, "games", body) for body in [*bodies, {"ghost": over}, {"from_game": over}]
    ]
    replies.append(post(program, "offline-games", {"key": "k", "deal": 1, "commands": []}))
    found = {
        (reply.status_code, reply.json()["ranked"], reply.json()["unranked_reason"])
        for reply in replies
    }
    assert found == {(201, False, "bot")}


def test_its_wins_are_labelled_and_set_no_time_streak_or_record(ada, ben, set_time):
    set_time("2030-05-01 12:00")
    program, yesterday = program_of(ada), make_daily(dt.date(2030, 4, 30)).date
    play = do(started(program, deal=1), "1a", "undo")
    assert games_to_watch(Visitor()) == []
    game = win(play, seconds=1).game
    win(started(program, daily=yesterday.isoformat()))
    recording = win(casual(ben, 2), seconds=500).game
    win(started(program, ghost=recording.pk), seconds=1)

    assert Client().get("/api/v1/leaderboards/deals/1").json()["total"] == 0
    assert (streaks_of(ada.pk).longest, personal_bests(game), Notice.objects.count()) == (0, [], 0)
    assert [recent.id for recent in recent_wins()] == [recording.pk]
    totals = summarise(ada.games.filter(counts_on_profile=True))["totals"]
    assert (totals["won"], totals["best_ms"]) == (1, None)
    for page in ("replay", "challenge", "watch"):
        text = Client().get(f"/games/{game.pk}/{page}/", follow=True).text
        assert "(bot)" in text or "s bot" in text, page


def test_it_enters_no_contest(ada):
    make_daily()
    program, event = program_of(ada), make_event(make_club(ada), deals=1)
    for asked in ({"daily": "today"}, {"streak": "8x4"}, {"event": event.pk, "round": 1}):
        reply = post(program, "games", asked)
        assert (reply.status_code, reply.json()["reason"]) == (403, "contest_with_token")
    new_mode = Mode(kind="unheard_of", label="Unheard of", terms=Terms(contest=True))
    with pytest.raises(ContestWithToken):
        create_game(Visitor(ada.pk, by_token=True), new_mode, Layout.objects.numbered(1))
    assert (Game.objects.count(), ada.win_streaks.count()) == (0, 0)


def test_it_neither_sees_nor_plays_an_attempt_nor_starts_its_clock(server, ada, ben):
    race, (racing, _) = make_race(ada, ben)
    begin_now(race)
    daily, secret, program = attempt(ada, make_daily()), token_of(ada), program_of(ada)
    event, duel = make_event(make_club(ada), deals=1), live_duel(ada, ben)
    plays = [daily, racing, streak_game(ada), begin(ada, event), play_of(ada, duel)]
    before = set(ada.games.values_list("started_at", "is_unseen", "unranked_reason"))

    for game in (play.game for play in plays):
        for route in ("", "/history", "/export", "/review", "/verdict"):
            reply = program.get(f"/api/v1/games/{game.pk}{route}")
            assert reply.json()["reason"] == "attempt_with_token"
        assert post(program, "games", {"from_game": game.pk}).status_code == 403
        for route in ("", "watch/"):
            with pytest.raises(InvalidStatus, match="403"):
                Socket(server, f"/ws/v1/games/{game.pk}/{route}", token=secret)
    assert post(program, "games", {"daily": "today"}).status_code == 403
    assert set(ada.games.values_list("started_at", "is_unseen", "unranked_reason")) == before
    assert program.get(f"/api/v1/games/{do(daily, 'resign').game.pk}/export").status_code == 200


def test_its_socket_holds_no_seat_and_no_seek(server, ada):
    room, secret = make_room(ada), token_of(ada)
    for path in (f"races/{room.pk}", f"duels/{seek(ada)}"):
        assert Socket(server, f"/ws/v1/{path}/", token=secret).receive()
    assert (room.seats.get().socket, Seek.objects.exclude(socket="").count()) == ("", 0)


def test_a_browsers_game_is_a_bots_from_a_tokens_first_command(server, ada):
    game = make_finishable(casual(ada)).game
    socket = GameSocket(server, game, token=token_of(ada))
    assert socket.do("redo")["type"] == "error"
    assert (socket.state["ranked"], Game.objects.get(pk=game.pk).ranked) == (True, True)
    assert socket.do("undo")["unranked_reason"] == "bot"
    assert Game.objects.get(pk=game.pk).is_by_token

    browser = GameSocket(server, game)
    browser.do("redo")
    assert (browser.do("finish")["status"], browser.state["unranked_reason"]) == ("won", "bot")
    assert (Result.objects.get().on_boards, fault_in(Game.objects.get(pk=game.pk))) == (False, None)


def test_a_game_that_was_loaded_before_the_mark_learns_of_it(ada):
    ending, behind = casual(ada), casual(ada)
    for play in (ending, behind):
        marks.mark(Game.objects.get(pk=play.game.pk), Unranked.BOT)
    do(Play.load(Game.objects.get(pk=behind.game.pk)), "1a")
    behind.catch_up()
    win(ending)
    assert (behind.unranked_reason(), Result.objects.get().unranked_reason) == ("bot", "bot")


def test_a_game_that_has_just_been_won_keeps_its_rank(ada):
    stale = Game.objects.get(pk=(play := casual(ada)).game.pk)
    win(play)
    marks.mark(stale, Unranked.BOT)
    assert (stale.ranked, Game.objects.get().ranked) == (True, True)


def test_its_puzzles_are_unrated_and_it_cannot_take_over_a_rated_one(server, ada):
    puzzles.without_the_starter_set()
    own, rated = puzzles.store(puzzles.SURVIVE), puzzles.store(puzzles.FINISH)
    program, secret = program_of(ada), token_of(ada)
    play = puzzles.start(program, own.pk)
    GameSocket(server, play.game, token=secret).do("4d")
    verdict = puzzles.verdict(program, play)
    assert (verdict["outcome"], verdict["rating_change"]) == ("solved", None)
    assert (PuzzleRating.objects.count(), Puzzle.objects.get(pk=own.pk).rating) == (0, own.rating)

    game = puzzles.start(client_of(ada), rated.pk).game
    for which in ("next", rated.pk):
        assert post(program, "games", {"puzzle": which}).json()["reason"] == "exercise_with_token"
    with pytest.raises(InvalidStatus, match="403"):
        GameSocket(server, game, token=secret)
