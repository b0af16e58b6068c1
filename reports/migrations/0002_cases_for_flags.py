from django.db import migrations


def add_cases(apps, schema_editor):
    """Puts each stored flag in the queue. It keeps its evidence, and whether it is settled."""
    case = apps.get_model("reports", "Case")
    flags = apps.get_model("games", "Flag").objects.order_by("raised_at")
    cases = (
        case(key=game, game_id=game, player_id=player)
        for game, player in flags.values_list("result", "result__player")
    )
    case.objects.bulk_create(cases, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("reports", "0001_initial")]

    operations = [migrations.RunPython(add_cases, migrations.RunPython.noop)]
