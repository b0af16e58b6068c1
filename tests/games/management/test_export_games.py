"""`freecell export-games`."""

import io
import json
import os
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.visitors import Visitor
from games.dealing.casual import start_casual, store_offline
from games.dealing.practice import start_from, start_import
from games.engine.boards import parse_board
from games.engine.history import Action, LogEntry, PlayerCommand, apply, begin, judge
from games.engine.moves import parse_move
from games.models import Embargo, Game
from games.play import log
from games.play.endings import set_voided
from games.play.loaded import Play
from games.wire import export
from games.wire.commands import OfflineCommand
from tests.factories import (
    as_visitor,
    attempt,
    casual,
    do,
    do_jobs,
    make_daily,
    make_user,
    shuffle_until,
    win,
)
from tests.modes.clubs.steps import make_club, make_event, play_round
from tests.modes.duels.steps import end, recording_of, seek
from tests.modes.lessons.steps import Learner
from tests.modes.tables.steps import make_table, move


def exported(*arguments):
    call_command("export-games", *arguments, stdout=(output := io.StringIO()), stderr=io.StringIO())
    return [json.loads(line) for line in output.getvalue().splitlines()]


def give_up(user, deal=1):
    return do(casual(user, deal), "1a", "resign")


def replayed(line):
    history = begin(parse_board(line["board"]))
    for given in line["commands"]:
        move = parse_move(given["move"]) if "move" in given else None
        command = PlayerCommand(
            Action(given["type"]), move, given.get("autoplay", False), given.get("count", 1)
        )
        played = judge(history, command)
        assert list(map(str, played)) == given["played"]
        history = apply(history, LogEntry(command, played, given["at_ms"]))
    return history


def test_a_line_is_the_game_and_nothing_of_its_player_or_its_day(ada, set_time, capsys):
    set_time("2027-01-15 12:00")
    play = casual(ada, 617)
    play.commit(play.judge_at(PlayerCommand(Action.MOVE, parse_move("1a"), autoplay=True), 1500))
    play.commit(play.judge_at(PlayerCommand(Action.UNDO), 2500))
    play.commit(play.judge_at(PlayerCommand(Action.RESIGN), 4000))
    call_command("export-games")
    output, report = capsys.readouterr()
    assert report == "Wrote 1 game.\n"
    assert json.loads(output) == {
        "month": "2027-01",
        "deal": 617,
        "board": play.game.layout.board,
        "variant": "8x4",
        "kind": "casual",
        "played_by": "person",
        "imported": False,
        "given_moves": 0,
        "result": {
            "status": "resigned",
            "elapsed_ms": 4000,
            "moves": 0,
            "undos": 1,
            "assisted": False,
            "unranked_reason": "",
            "voided": False,
        },
        "commands": [
            {"type": "move", "move": "1a", "autoplay": True, "played": ["1a"], "at_ms": 1500},
            {"type": "undo", "count": 1, "played": [], "at_ms": 2500},
            {"type": "resign", "played": [], "at_ms": 4000},
        ],
    }


def test_every_line_replays_to_its_result_whether_its_log_is_packed_or_not(ada):
    win(casual(ada, 1), seconds=90)
    do(casual(ada, 2, "10x1"), "0a", "restart", "redo", "pause", "resume", "resign")
    do(shuffle_until(casual(ada, 3), 501), "resign")
    play = do(casual(ada, 4), "1a", "2b")
    for command in (PlayerCommand(Action.UNDO, steps=2), (Action.MOVE, parse_move("4a"), "all")):
        play.commit(play.prepare(PlayerCommand(*command)))
    do(play, "resign")
    lines = exported()
    do_jobs(log.pack_log)
    assert (len(lines), exported()) == (4, lines)
    for line in lines:
        history, result = replayed(line), line["result"]
        assert (history.status, history.moves) == (result["status"], result["moves"])
        assert history.clock.read(history.at_ms) == result["elapsed_ms"]


def test_a_daily_and_practice_on_it_wait_until_it_closes_and_have_no_date(ada):
    daily = make_daily()
    won = win(attempt(ada, daily), seconds=90)
    do(start_from(as_visitor(ada), won.game.pk).play, "resign")
    assert exported() == []
    Embargo.objects.update(lifts_at=timezone.now())
    lines = {line["kind"]: line for line in exported()}
    assert lines.keys() == {"daily", "practice"}
    assert (lines["daily"]["deal"], replayed(lines["daily"]).status) == (None, "won")
    assert str(daily.date) not in json.dumps(lines)


def test_someone_who_hides_their_casual_games_has_only_their_contests_written(db):
    shy = make_user("shy", shows_casual_games=False)
    win(casual(shy), seconds=90)
    do(attempt(shy, make_daily()), "1a", "resign")
    Embargo.objects.update(lifts_at=timezone.now())
    assert [line["kind"] for line in exported()] == ["daily"]


def test_what_a_stranger_cannot_open_is_left_out(ada, ben, client):
    do(casual(ada), "1a")  # unfinished
    move(make_table(ada, ben), 1, "1a", "resign")
    play_round(ada, make_event(make_club(ada, ben)))
    do(Learner(client, "first-win").play, "resign")
    Embargo.objects.update(lifts_at=timezone.now())
    assert (Game.objects.filter(result__isnull=False).count(), exported()) == (3, [])


def test_banned_and_deleted_players_are_left_out_and_guests_are_not(ada, ben):
    give_up(ada, 1)
    give_up(ben, 2)
    do(Play.load(start_casual(Visitor(guest_id="g"), 3).game), "1a", "resign")
    ada.is_active = False
    ada.save()
    ben.delete()
    assert [(line["deal"], line["played_by"]) for line in exported()] == [(3, "person")]


def test_a_game_that_is_deleted_as_it_is_read_is_left_out(ada):
    do(shuffle_until(casual(ada, 1), 501), "resign")
    do(shuffle_until(casual(ada, 2), 501), "resign")
    games = export.public_games(None, lambda count: None)
    next(games)
    ada.delete()
    assert list(games) == []


def test_games_that_say_little_of_people_are_marked(ada):
    give_up(make_user("demo-zoe"), 1)
    do(Play.load(start_casual(Visitor(ada.pk, by_token=True), 2).game), "resign")
    set_voided(give_up(ada, 3).game.result, voided=True, reason="A private note")
    do(start_import(as_visitor(ada), "#4\nDialect: explicit\n1a 2b").play, "resign")
    store_offline(as_visitor(ada), "key", 5, [OfflineCommand(type="resign", at_ms=9)])
    lines = {line["deal"]: line for line in exported()}
    assert [lines[deal]["played_by"] for deal in (1, 2, 3)] == ["bot", "program", "person"]
    assert lines[3]["result"]["voided"]
    assert "private note" not in json.dumps(lines)
    assert (lines[4]["imported"], lines[4]["given_moves"]) == (True, 2)
    assert lines[5]["result"]["unranked_reason"] == "offline"


def test_a_duel_is_written_once_it_closes_with_its_bot_marked(ada, ben):
    recording_of(ada)
    assert exported() == []
    end(ben, seek(ben), 120)
    assert sorted(line["played_by"] for line in exported()) == ["bot", "person", "person"]


def test_a_month_is_that_of_the_end_by_utc_and_the_order_tells_no_date(ada, set_time, monkeypatch):
    monkeypatch.setattr(export, "_BATCH", 2)
    set_time("2026-12-31 23:59")
    give_up(ada, 1)
    late = casual(ada, 2)
    set_time("2027-01-01 00:00")
    january = [do(late, "resign"), *(give_up(ada, deal) for deal in range(3, 8))]
    by_id = Game.objects.filter(pk__in=[play.game.pk for play in january]).order_by("pk")
    assert [line["deal"] for line in exported("--month", "2027-01")] == [
        game.layout.number for game in by_id
    ]
    assert [line["deal"] for line in exported("--month", "2026-12")] == [1]
    assert (len(exported()), exported("--month", "9999-12")) == (7, [])


@pytest.mark.parametrize("month", ["", "2027", "2027-13", "2027-1", "2027-01-02", "January"])
def test_a_bad_month_is_named(month):
    with pytest.raises(CommandError, match=f"such as 2027-01, not '{month}'"):
        exported("--month", month)


def test_a_closed_pipe_ends_it_quietly_and_a_full_disk_is_named(ada, monkeypatch, capsys):
    give_up(ada)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        call_command("export-games")
    assert capsys.readouterr().err == ""
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        with pytest.raises(CommandError, match="cannot be written: No space left"):
            call_command("export-games")
