"""For `test_follow_ups.py`. It packs, and is killed after the statement that begins as given."""

import os
import signal
import sys

import django
from django.db import connection


def main(fatal):
    django.setup()
    from games.play import follow_ups, packing

    def die_after(execute, sql, *arguments):
        done = execute(sql, *arguments)
        if sql.startswith(fatal):
            os.kill(os.getpid(), signal.SIGKILL)
        return done

    with connection.execute_wrapper(die_after):
        follow_ups.work_through(packing.PACKING)


if __name__ == "__main__":
    main(sys.argv[1])
