"""Scenes of playing alone: casual games, dailies, win streaks, lessons, puzzles and reviews."""

from unittest.mock import patch

from django.test import Client

from games.coach.review import searching
from games.engine.commands import Action, Order
from games.engine.moves import parse_move
from games.models import Flag, Game, Review
from games.play.loaded import Play
from lessons.course import LESSONS
from puzzles import mining
from puzzles.models import GameToMine, Mistake, Puzzle
from tests import factories as make
from tests.lessons.steps import Learner, pass_drill
from tests.puzzles import steps as puzzles
from tests.reference import solution, variant_win
from tests.release.questions import DATES


def casual_games(stage):
    won = stage.win(stage.start("ada", deal=1), 200, detours=2)
    stage.win(stage.start("ben", ghost=won.game.pk), 150)
    stage.win(make.do(stage.start("cat", deal=1), "hint"))
    stage.win(stage.start("banned", deal=1), 90)
    stage.win(stage.start("ben", deal=variant_win("8x2")[0], variant="8x2"))
    stage.begin(stage.start("shy", deal=2))
    stage.begin(stage.start("guest", deal=2))
    stage.start("cat", from_game=won.game.pk, move=5)
    make.do(stage.start("ben", text="#2\n" + " ".join(solution(2)[:9])), "undo")
    make.do(stage.start("ben", deal=3, variant="10x1"), "0a")
    graded = make.do(stage.start("cat", difficulty="easy", variant="7x4"), "7a")
    stage.get("cat", f"games/{graded.game.pk}/difficulty")

    paused = make.do(stage.start("ada", deal=1), "6a")
    paused.commit(paused.prepare(Order(Action.MOVE, parse_move("6b"), autoplay="all")))
    stage.wait(30)
    stage.names["paused"] = make.do(paused, "pause").game.pk

    for key, line in [("won", solution(3)), ("begun", solution(3)[:4])]:
        moves = [{"type": "move", "move": it, "at_ms": 900 * n} for n, it in enumerate(line, 1)]
        sent = stage.post("ada", "offline-games", key=key, deal=3, commands=moves)
    stage.names["offline"] = sent["id"]

    program = Client(SERVER_NAME="localhost", headers=make.bearer(stage.names["tokens"]["My bot"]))
    stage.win(Play.load(Game.objects.get(pk=make.post(program, "games", {"deal": 2}).json()["id"])))

    lost = make.do(stage.start("ada", deal=1), *puzzles.LOSING_LINE, "undo", "redo", "resign")
    stage.names["reviews"] = [won.game.pk, lost.game.pk]
    for game in stage.names["reviews"]:
        while stage.clients["ada"].get(f"/api/v1/games/{game}/review").status_code == 202:
            pass
    tried = make.do(stage.start("ada", retry=lost.game.pk, mistake=0), puzzles.LOSING_LINE[-1])
    stage.get("ada", f"games/{tried.game.pk}/retry")
    stage.names["open_retry"] = stage.start("ben", retry=lost.game.pk, mistake=0).game.pk

    GameToMine.objects.exclude(game=lost.game).delete()
    mining.mine_games()
    assert Mistake.objects.exists()


def first_daily(stage):
    for date in DATES:
        make.make_daily(make.utc(date).date())
    stage.win(stage.start("ada", daily="today"), 120)
    too_quick = stage.win(stage.start("cat", daily="today"), 3)
    make.do_follow_ups()
    stage.staff_do("games/flag", "void", Flag.objects.get(result=too_quick.game.pk).pk)
    with patch.object(searching, "_SECONDS_PER_REQUEST", 0):
        short = stage.give_up(stage.start("cat", deal=2), 6)
        stage.clients["cat"].get(f"/api/v1/games/{short.game.pk}/review")
    assert not Review.objects.get(game=short.game).findings
    stage.names["half_reviewed"] = short.game.pk
    return stage.start("shy", daily="today")


def second_daily(stage, late):
    stage.win(late)
    stage.win(stage.start("ben", daily=DATES[0]))  # caught up
    stage.win(stage.start("ben", daily="2030-04-10"))  # from the archive
    stage.win(stage.start("ada", daily="today"), 110, detours=1)
    stage.win(stage.start("ben", daily="today"), 140)
    stage.begin(stage.start("cat", daily="today"))  # never finished


def win_streaks(stage):
    for end in (stage.win, stage.win, stage.give_up, stage.win):
        end(stage.start("ada", streak="8x4"))
    stage.win(stage.start("ben", streak="8x2"))
    stage.names["streak"] = stage.begin(stage.start("ada", streak="8x4")).game.pk


def lessons(stage):
    pass_drill(stage.clients["ada"], "home")
    pass_drill(stage.clients["guest"], "building")
    first, *rest = LESSONS["cells"].answer.split()
    (learner := Learner(stage.clients["ada"], "cells")).do(first)
    stage.names["lesson"] = {"game": learner.id, "rest": rest}
    Learner(stage.clients["ben"], "first-win").do("1a", "2b")  # off the guide's steps


def puzzle_tries(stage):
    def tried(name, which, moves=None):
        play = stage.start(name, puzzle=which)
        line = Puzzle.objects.get(attempts__game=play.game).solution.split()
        make.do(play, *line[:moves], *["resign"] * (moves == 0))
        stage.get(name, f"games/{play.game.pk}/puzzle")
        return {"game": play.game.pk, "rest": line[moves:]}

    known = (puzzles.FINISH, puzzles.SURVIVE, puzzles.TWO_WAYS)
    finish, survive, withdrawn = (puzzles.store(it).pk for it in known)
    tried("ada", survive, 0)
    tried("ada", survive, 1)
    tried("ada", "daily")
    tried("ada", "mistake", 0)
    tried("guest", finish)
    tried("cat", "next", 0)
    stage.staff_do("puzzles/puzzle", "withdraw", withdrawn)
    stage.names["puzzle"] = tried("ben", finish, 1)
