from django.db import migrations
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce


def count_given_moves(apps, schema_editor):
    """They were stored at the game's very first millisecond, when no player has seen the cards."""
    commands = apps.get_model("games", "Command").objects
    given = commands.filter(game=OuterRef("pk"), type="move", at_ms=0)
    count = Subquery(given.values("game").annotate(count=Count("seq")).values("count"))
    practice = apps.get_model("games", "Game").objects.filter(kind="practice", has_move=True)
    practice.update(given_moves=Coalesce(count, 0))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_given_moves")]

    operations = [migrations.RunPython(count_given_moves, migrations.RunPython.noop)]
