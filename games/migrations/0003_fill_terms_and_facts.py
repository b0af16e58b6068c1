"""Gives stored games the terms that their kind implied, and the facts that their logs hold.

Apart from the changes of schema, which PostgreSQL refuses in a transaction that has changed rows.
"""

import datetime as dt
from itertools import islice

from django.db import migrations
from django.db.models import (
    DurationField,
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    OuterRef,
    Subquery,
)

TERMS = {
    "casual": {"ranked": True, "counts_on_profile": True},
    "daily": {"ranked": True, "counts_on_profile": True, "contest": True},
    "race": {"unranked_reason": "race", "counts_on_profile": True, "contest": True},
    "practice": {"unranked_reason": "practice"},
}


def fill_games(apps, schema_editor):
    log = apps.get_model("games", "Command").objects.filter(game=OuterRef("pk"))
    last_ms = Subquery(log.order_by("-seq").values("at_ms")[:1], output_field=IntegerField())
    since_start = ExpressionWrapper(last_ms * dt.timedelta(milliseconds=1), DurationField())
    for kind, terms in TERMS.items():
        apps.get_model("games", "Game").objects.filter(kind=kind).update(
            **terms,
            public=True,
            undo_allowed=True,
            has_move=Exists(log.filter(type="move")),
            last_played_at=F("started_at") + since_start,
        )


def queue_screening(apps, schema_editor):
    follow_up = apps.get_model("games", "FollowUp")
    waiting = apps.get_model("games", "Result").objects.filter(on_boards=True, screened=False)
    game_ids = waiting.values_list("game", flat=True).iterator()
    while batch := list(islice(game_ids, 1000)):
        follow_up.objects.bulk_create(
            follow_up(game_id=each, task="screening", change="ended") for each in batch
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_terms_contests_and_follow_ups")]

    operations = [migrations.RunPython(fill_games), migrations.RunPython(queue_screening)]
