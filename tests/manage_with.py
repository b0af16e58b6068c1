"""`manage.py` with some constants changed: its first argument maps their dotted names to values."""

import gc
import json
import sys
from pathlib import Path
from unittest.mock import patch

import django
from django.core.management import execute_from_command_line
from django.core.signals import request_started


def gate_the_tasks():
    from core import scheduler
    from tests.task_gate import TaskGate

    gate, run = TaskGate(Path.cwd()), scheduler.run

    def run_when_let(*task):
        with gate.passage():
            run(*task)

    scheduler.run = run_when_let


def forget_content_types(**kwargs):
    """Emptying the tables between tests gives them new ids, which a server would not learn."""
    from django.contrib.contenttypes.models import ContentType

    ContentType.objects.clear_cache()


if __name__ == "__main__":
    del sys.path[0]  # this folder's names would hide the apps
    gc.set_threshold(50_000)  # starting makes little garbage, and the server then sets its own
    django.setup()
    for name, value in json.loads(sys.argv.pop(1)).items():
        patch(name, value).start()
    gate_the_tasks()
    request_started.connect(forget_content_types)
    execute_from_command_line()
