"""Writes `format_2/`. It runs only in a checkout of that release: see the README beside it."""

import base64
import json
import os
import tempfile

import django
import time_machine
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tests.release import questions
from tests.release.restore import folder_of

FOLDER = folder_of(2)
NOTICES = """answered beaten challenge club_closed duel event_cancelled event_closing event_open
    event_over event_recounted event_voided follower organiser raced removed repeat_ended
    unanswered voided"""
# Each of these has to be stored with every one of its choices.
CHOICES = """duels.Duel.kind duels.Side.role duels.Side.outcome games.Game.kind games.Result.status
    leaderboards.RatingChange.cause puzzles.Attempt.outcome puzzles.Puzzle.goal
    puzzles.Puzzle.source clubs.Event.by"""


def require_every_kind():
    empty = [it for it in apps.get_models(include_auto_created=True) if not it.objects.exists()]
    assert not empty, empty
    wanted = {"accounts.Notice.kind": set(NOTICES.split())} | dict.fromkeys(CHOICES.split())
    for name, values in wanted.items():
        label, _, field = name.rpartition(".")
        model = apps.get_model(label)
        values = values or {value for value, _ in model._meta.get_field(field).choices}
        missing = values - set(model.objects.values_list(field, flat=True))
        assert not missing, (name, missing)


def rows():
    """Each table is a line that names it and its columns, then a line for each row."""
    for model in apps.get_models(include_auto_created=True):
        columns = [it.attname for it in model._meta.concrete_fields if not it.generated]
        yield {"model": model._meta.label_lower, "columns": columns}
        yield from model.objects.order_by("pk").values_list(*columns)


def as_text(value):
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def write(name, lines):
    text = (json.dumps(line, separators=(",", ":"), default=as_text) + "\n" for line in lines)
    (FOLDER / name).write_text("".join(text))


def main(data_folder):
    os.environ.update(
        DJANGO_ALLOW_ASYNC_UNSAFE="true",  # Playwright runs an event loop
        DJANGO_SETTINGS_MODULE="freecell_site.settings",
        FREECELL_DATA_DIR=data_folder,
        FREECELL_RATE_LIMITS="off",
        SECRET_KEY=questions.SECRET_KEY,
    )
    django.setup()
    from freecell_site.static_files import collect_if_changed
    from games.solver import pool
    from tests.release import questions_2
    from tests.release.recording_2 import documented, story

    call_command("migrate", verbosity=0)
    collect_if_changed()
    pool.warm_up()
    with time_machine.travel("2030-03-25 09:00:00.123456+00:00", tick=False) as clock:
        cast, browsers = story.play(clock)
        require_every_kind()
        cast["migrations"] = MigrationLoader(connection).graph.leaf_nodes()
        write("rows.jsonl", [cast, *rows()])
        write("browsers.jsonl", browsers.items())
        clock.move_to(questions.ASKED_AT)
        write("answers.jsonl", questions_2.answers(cast))
    (FOLDER / "surface.txt").write_text("".join(f"{line}\n" for line in documented.surface()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
