"""Fills an empty database as format 1 left it, upgrades it, and prints what the site answers.

It is a program, since the tests' own database has been migrated already.
"""

import io
import json
from pathlib import Path

import django
import time_machine
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.release import questions

ROWS = Path(__file__).with_name("format_1") / "rows.jsonl"
RELEASED_APPS = ["accounts", "games", "leaderboards", "races"]
LIBRARY_APPS = ["account", "admin", "auth", "contenttypes", "sessions"]


def restore_format_1():
    executor = MigrationExecutor(connection)
    targets = [(app, "0001_initial") for app in RELEASED_APPS]
    targets += [leaf for leaf in executor.loader.graph.leaf_nodes() if leaf[0] in LIBRARY_APPS]
    apps = executor.migrate(targets).apps
    cast, *lines = map(json.loads, ROWS.read_text().splitlines())
    with transaction.atomic(), connection.cursor() as cursor:
        for pk, app_label, name in cast["content_types"]:
            apps.get_model("contenttypes.ContentType")(pk, app_label, name).save()
        for line in lines:
            if isinstance(line, dict):
                model, columns = apps.get_model(line["model"]), line["columns"]
            else:
                model(**dict(zip(columns, line, strict=True))).save_base(
                    raw=True, force_insert=True
                )
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
    return cast


def audit():
    report = io.StringIO()
    call_command("audit", stdout=report)
    return report.getvalue()


def pack_and_ask_again(cast):
    from games.models import Command, FollowUp
    from games.play import follow_ups, packing

    rows = Command.objects.filter(game__result__isnull=False)
    before = rows.count()
    FollowUp.objects.filter(task=packing.BACKLOG.name).update(due_at=questions.ASKED_AT)
    follow_ups.work_through(packing.BACKLOG)
    return {"rows": [bool(before), rows.count()], "answers": dict(questions.answers(cast))}


def main():
    django.setup()
    from freecell_site.static_files import collect_if_changed
    from tests.release.afterwards import carry_on

    cast = restore_format_1()
    call_command("migrate", verbosity=0)
    collect_if_changed()
    with time_machine.travel(questions.ASKED_AT, tick=False) as clock:
        found = {"audit": audit(), "answers": dict(questions.answers(cast))}
        found["packed"] = pack_and_ask_again(cast)
        found |= {"afterwards": carry_on(cast, clock), "last_audit": audit()}
    print(json.dumps(found))


if __name__ == "__main__":
    main()
