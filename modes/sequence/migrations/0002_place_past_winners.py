from django.db import migrations


def place_winners_of_deal_1(apps, schema_editor):
    """Each starts at deal 1, and moves past all that they have won when their place is read."""
    place = apps.get_model("sequence", "Place")
    wins = apps.get_model("games", "Result").objects.filter(wins_deal=True, deal=1)
    winners = set(wins.values_list("player", "game__guest_id")) - {(None, "")}
    places = [place(player_id=player, guest_id=guest) for player, guest in winners]
    place.objects.bulk_create(places, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0019_deals_won"), ("sequence", "0001_initial")]

    operations = [migrations.RunPython(place_winners_of_deal_1, migrations.RunPython.noop)]
