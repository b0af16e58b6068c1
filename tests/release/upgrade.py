"""Upgrades a released site and prints what it answers: `python -m tests.release.upgrade FORMAT`.

It is a program, since the tests' own database has been migrated already.
"""

import gc
import io
import json
import sys
from contextlib import redirect_stdout
from importlib import import_module

import django
import time_machine
from django.conf import settings
from django.core.management import call_command

from tests.release.questions import ASKED_AT
from tests.release.restore import restore


def audit():
    report = io.StringIO()
    call_command("audit", stdout=report)
    return report.getvalue().splitlines()


def main(number):
    gc.set_threshold(50_000)  # migrating makes many objects that last
    # Pages can then be drawn without the seconds that it takes to collect their files.
    settings.STORAGES["staticfiles"] = {
        "BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"
    }
    django.setup()
    questions = import_module(f"tests.release.questions_{number}")
    afterwards = import_module(f"tests.release.afterwards_{number}")

    cast = restore(number)
    with time_machine.travel(ASKED_AT, tick=False) as clock, redirect_stdout(sys.stderr):
        call_command("migrate", verbosity=0)
        found = {"audit": audit(), "answers": dict(questions.answers(cast))}
        found |= {"afterwards": afterwards.carry_on(cast, clock), "last_audit": audit()}
    print(json.dumps(found))


if __name__ == "__main__":
    main(int(sys.argv[1]))
