"""For `test_follow_ups.py`. Its task adds one to a result's undos, so a repeat shows."""

import os
import signal
import sys

import django
from django.db.models import F


def main(part, dies_in=None):
    django.setup()
    from games.models import Game, Result
    from games.play import follow_ups
    from games.play.loaded import Play
    from tests.factories import do

    def reach(step):
        if step == dies_in:
            os.kill(os.getpid(), signal.SIGKILL)

    def examine(ending):
        reach("examine")
        print(ending.game.pk, flush=True)

    def store(ending, found):
        Result.objects.filter(game=ending.game).update(undos=F("undos") + 1)
        reach("store")

    task = follow_ups.Task("counting", lambda ending: True, examine, store)
    follow_ups.register(task)
    if part == "play":
        for game in Game.objects.all():
            do(Play.load(game), "resign")
        reach("play")
    print("ready", flush=True)
    sys.stdin.read()
    follow_ups.work_through(task)


if __name__ == "__main__":
    main(*sys.argv[1:])
