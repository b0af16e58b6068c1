"""Fills an empty database as a release left it: `python -m tests.release.restore FORMAT`."""

import json
import sys
from pathlib import Path

import django
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

FORMAT_1_APPS = ["accounts", "games", "leaderboards", "races"]
LIBRARY_APPS = ["account", "admin", "auth", "contenttypes", "sessions"]


def folder_of(number):
    return Path(__file__).with_name(f"format_{number}")


def restore(number):
    """Returns the cast, which says who and what is on the site."""
    cast, *lines = map(json.loads, (folder_of(number) / "rows.jsonl").read_text().splitlines())
    executor = MigrationExecutor(connection)
    if number == 1:  # it recorded no migrations, and its content types apart from its rows
        targets = [(app, "0001_initial") for app in FORMAT_1_APPS]
        targets += [node for node in executor.loader.graph.leaf_nodes() if node[0] in LIBRARY_APPS]
        heading = {"model": "contenttypes.contenttype", "columns": ["id", "app_label", "model"]}
        lines = [heading, *cast["content_types"], *lines]
    else:
        targets = list(map(tuple, cast["migrations"]))
    _insert(lines, executor.migrate(targets).apps)
    return cast


@transaction.atomic
def _insert(lines, apps):
    for line in lines:
        if isinstance(line, dict):
            model = apps.get_model(line["model"])
            fields = list(map(model._meta.get_field, line["columns"]))
        else:
            row = {
                field.attname: field.to_python(value)
                for field, value in zip(fields, line, strict=True)
            }
            model(**row).save_base(raw=True, force_insert=True)
    models = apps.get_models(include_auto_created=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


if __name__ == "__main__":
    django.setup()
    restore(int(sys.argv[1]))
