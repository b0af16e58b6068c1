"""Makes a contest of each race that has started, with the outcomes and places that it showed."""

from django.db import migrations


def store_outcomes(apps, schema_editor):
    contests, entrants = (apps.get_model("games", name).objects for name in ("Contest", "Entrant"))
    for race in apps.get_model("races", "Race").objects.exclude(starts_at=None).iterator():
        seats = list(race.seats.exclude(game=None).select_related("game__result"))
        if not seats:  # every racer has deleted their account
            continue
        contest = contests.create(layout_id=race.layout_id, embargo_id=seats[0].game.embargo_id)
        places = places_of(seats)
        for seat in seats:
            seat.entrant = entrants.create(
                contest=contest, game=seat.game, place=places.get(seat), **outcome_of(seat.game)
            )
            seat.save(update_fields=["entrant"])


def places_of(seats):
    wins = sorted(
        (result.elapsed_ms, result.moves, result.finished_at, seat.number, seat)
        for seat in seats
        if (result := getattr(seat.game, "result", None))
        and result.status == "won"
        and not result.voided
    )
    return {win[-1]: place for place, win in enumerate(wins, 1)}


def outcome_of(game):
    if not hasattr(game, "result"):
        return {}
    copied = ("status", "elapsed_ms", "moves", "finished_at", "voided")
    return {"cards_home": cards_home(game), **{name: getattr(game.result, name) for name in copied}}


def cards_home(game):
    """Counted without the engine, which may change. A race starts with no card home."""
    sent_by_step = []
    for action, count, played in game.commands.order_by("seq").values_list(
        "type", "count", "played"
    ):
        if played:
            sent_by_step.append(played.count("h"))
        elif action == "undo":
            del sent_by_step[-count:]
        elif action == "restart":
            sent_by_step.clear()
    return sum(sent_by_step)


class Migration(migrations.Migration):
    dependencies = [("races", "0002_seat_entrant")]

    operations = [migrations.RunPython(store_outcomes)]
