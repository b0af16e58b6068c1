"""Writes `format_1/`. It runs only in a checkout of that release: see the README beside it."""

import json
import os
import tempfile
from pathlib import Path

import django
import time_machine

from tests.release import questions, questions_1

FOLDER = Path(__file__).with_name("format_1")
_MADE_BY_MIGRATE = ("auth.permission", "contenttypes.contenttype")


def build(clock):
    """Plays three days on the site, and returns who and what is on it."""
    from django.contrib.auth.hashers import make_password
    from django.utils import timezone

    from accounts.visitors import Visitor
    from games import deadlines, screening, starting
    from games.engine.commands import Action, Order
    from games.engine.moves import parse_move
    from games.models import Flag, Game, Layout, Result, Review
    from games.play import Play
    from games.review import searching
    from races import rooms
    from races.models import Race
    from tests import factories as make
    from tests.reference import lost_game, solution

    def at(text):
        clock.move_to(make.utc(f"2030-05-{text}"))

    def started(start, user, *arguments):
        return Play.load(start(make.as_visitor(user), *arguments).game)

    def staff_do(path, action, chosen):
        body = {"action": action, "_selected_action": [chosen.pk], "reason": "For the record"}
        assert clients["root"].post(f"/admin/{path}/", body).status_code == 302

    at("01 09:00")
    preferences = {"autoplay": False, "theme": "dark", "four_colour": True}
    password = make_password(questions.PASSWORD)
    ada = make.make_user(
        "ada", email="ada@example.org", password=password, chosen_preferences=preferences
    )
    ada.emailaddress_set.create(email=ada.email, verified=True, primary=True)
    ben, banned, leaver = map(make.make_user, ["ben", "banned", "leaver"])
    shy = make.make_user("shy", may_be_watched=False, shows_casual_games=False)
    root = make.make_user("root", is_staff=True, is_superuser=True)
    sessions = {user.username: make.session_key(user) for user in (ada, ben, shy, banned, root)}
    clients = {name: questions.client_with(key) for name, key in sessions.items()}
    clients["ada"].post("/players/ben/follow/", {"follow": "yes"})
    guests_client = questions.client_with("")
    guests_id = make.post(guests_client, "games", {"deal": 2}).json()["id"]
    sessions |= {"guest": guests_client.cookies["sessionid"].value, "nobody": ""}
    guests_game = make.do(Play.load(Game.objects.get(pk=guests_id)), *solution(2)[:3])
    guest = Visitor(guest_id=guests_game.game.guest_id)
    starting.start_casual(guest, 1)

    # Casual games and practice.
    won = make.win(make.casual(ada), seconds=200, detours=2)
    make.win(make.do(make.casual(ben), "hint"), seconds=50)
    make.win(make.casual(banned, 2), seconds=90)
    staff_do("accounts/user", "ban", banned)
    deal, line = lost_game()
    lost = make.do(make.casual(ben, deal), *line, "undo", "redo", "restart", *line, "resign")
    paused = make.do(make.casual(ada), "6a")
    paused.commit(paused.prepare(Order(Action.MOVE, parse_move("6b"), autoplay=True)))
    at("01 09:05")
    make.do(paused, "pause")
    make.casual(ada, 2)
    make.do(make.casual(shy), "1a")
    make.do(started(starting.start_import, ben, "#2\n" + " ".join(solution(2)[:9])), "undo")
    started(starting.start_import, ben, "Foundations: C-K D-K H-K S-K")
    make.do(started(starting.start_import, ben, "Foundations: C-K D-K H-K S-J\n: KS QS"), "finish")
    started(starting.start_from, shy, won.game.pk, 5)
    started(starting.start_ghost, ben, won.game.pk)

    # Dailies, and what staff made of them.
    first, second, third, _ = (make.make_daily(make.utc(date).date()) for date in questions.DATES)
    make.win(make.attempt(ada, first), seconds=120)
    voided = make.win(make.attempt(ben, first), seconds=3)
    late = make.attempt(shy, first)
    screening.screen_new_wins()
    staff_do("games/flag", "void", Flag.objects.get(result=voided.game.pk))
    at("02 10:00")
    make.win(late)
    make.do(make.attempt(ben, first), "1a")
    make.make_finishable(make.attempt(ada, second))  # won at the close
    make.do(make.attempt(ben, second), "1a")  # never finished

    # Races that are over.
    race = make.make_room(ada, ben, shy, root, leaver)
    rooms.join(guest, race.pk)
    for visitor in [*map(make.as_visitor, (ada, ben, shy, root, leaver)), guest]:
        rooms.set_ready(visitor, race.pk, is_ready=True)
    plays = [Play.load(seat.game) for seat in race.seats.all()]
    at("02 10:01")
    line = solution(make.DAILY_DEAL)
    make.win(plays[0], seconds=95)
    make.do(plays[1], *line[:30], "restart", *line[:70], "undo", "undo", "redo")
    plays[1].commit(plays[1].prepare(Order(Action.UNDO, steps=4)))
    make.do(plays[1], "resign")
    make.do(plays[2], *line[:40])  # runs out of time
    make.win(plays[3], seconds=60)
    make.win(plays[4], seconds=70)
    make.win(plays[5], seconds=80)
    staff_do("games/result", "void", Result.objects.get(game=plays[3].game))
    leaver.delete()
    gone = [make.make_user(name) for name in ("gone", "also-gone")]
    make.make_race(*gone)
    for user in gone:
        user.delete()

    # What is under way at the upgrade.
    at("03 11:50")
    deadlines.settle_due()
    rooms.rematch(make.as_visitor(ada), race.pk)
    make.win(make.attempt(ada, third), seconds=2)  # not screened yet
    make.do(make.attempt(ben, third), *line[:5])
    _, running = make.make_race(ben, root, is_public=True)
    at("03 11:58")
    make.do(running[0], *line[:20])
    make.do(running[1], "resign")
    make.do(make.casual(ada, 2), solution(2)[0])
    make.make_room(ada, is_public=True, minutes=5)
    at("03 11:59:58")
    make.make_race(ada, shy)

    for play in (won, lost):
        while guests_client.get(f"/api/v1/games/{play.game.pk}/review").status_code == 202:
            pass
    searching._SECONDS_PER_REQUEST = 0
    guests_client.get(f"/api/v1/games/{voided.game.pk}/review")
    assert Review.objects.get(game=voided.game).notes
    for layout in Layout.objects.exclude(number=None):
        guests_client.get(f"/deals/{layout.number}/")  # stores its par
    assert timezone.now() < make.utc(questions.ASKED_AT)

    return {
        "sessions": sessions,
        "games": {game.pk: str(game.player or "guest") for game in Game.objects.all()},
        "races": [each.pk for each in Race.objects.all()],
        "reviews": [won.game.pk, lost.game.pk],
        "half_reviewed": voided.game.pk,
    }


def rows():
    """Each table is a line that names it and its columns, then a line for each row."""
    from django.apps import apps

    for model in apps.get_models():
        columns = [it.attname for it in model._meta.concrete_fields if not it.generated]
        if model._meta.label_lower not in _MADE_BY_MIGRATE and model.objects.exists():
            yield {"model": model._meta.label_lower, "columns": columns}
            yield from model.objects.values_list(*columns)


def write(name, lines):
    text = (json.dumps(line, separators=(",", ":"), default=str) + "\n" for line in lines)
    (FOLDER / name).write_text("".join(text))


def main(data_folder):
    os.environ.update(
        DJANGO_SETTINGS_MODULE="freecell_site.settings",
        FREECELL_DATA_DIR=data_folder,
        FREECELL_RATE_LIMITS="off",
        SECRET_KEY=questions.SECRET_KEY,
    )
    django.setup()
    from django.contrib.contenttypes.models import ContentType
    from django.core.management import call_command

    from freecell_site.static_files import collect_if_changed
    from games.solver import pool

    call_command("migrate", verbosity=0)
    collect_if_changed()
    pool.warm_up()
    with time_machine.travel(questions.ASKED_AT, tick=False) as clock:
        cast = build(clock)
        cast["content_types"] = list(ContentType.objects.values_list("id", "app_label", "model"))
        write("rows.jsonl", [cast, *rows()])
        clock.move_to(questions.ASKED_AT)
        write("answers.jsonl", questions_1.answers(cast))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
