"""A worker for `test_jobs.py` that packs, and dies after the statement that begins as given."""

import os
import signal
import sys

import django
from django.db import connection


def main(fatal):
    django.setup()
    from games.play import log

    def die_after(execute, sql, *arguments):
        done = execute(sql, *arguments)
        if sql.startswith(fatal):
            os.kill(os.getpid(), signal.SIGKILL)
        return done

    with connection.execute_wrapper(die_after):
        log.pack_log.run_due()


if __name__ == "__main__":
    main(sys.argv[1])
