"""A worker for `test_jobs.py`. Its task adds one to a day's games, so a repeat shows."""

import os
import signal
import sys

import django
from django.db.models import F


def main(dies_in=None):
    django.setup()
    from core import jobs
    from staff.models import Day

    def reach(step):
        if step == dies_in:
            os.kill(os.getpid(), signal.SIGKILL)

    @jobs.task("counting", "Count")
    def count(date):
        def store():
            Day.objects.filter(date=date).update(games=F("games") + 1)
            reach("store")

        reach("run")
        print(date, flush=True)
        return store

    print("ready", flush=True)
    sys.stdin.read()
    count.run_due()


if __name__ == "__main__":
    main(*sys.argv[1:])
