"""Plays to its end what was under way when a site of format 1 was upgraded."""

import datetime as dt
import re

from django.apps import apps
from django.utils import timezone

from core.refusals import NotAllowed
from games.models import Command, Flag, Game
from games.play import deadlines, log
from games.play.loaded import Play
from tests.factories import DAILY_DEAL, do, do_game_jobs, do_hourly_tasks, post
from tests.reference import solution
from tests.release import questions_1
from tests.release.questions import clients_of


def pack_and_ask_again(cast):
    rows = Command.objects.filter(game__result__isnull=False)
    before = rows.count()
    log.pack_log.run_due()
    return {"rows": [bool(before), rows.count()], "answers": dict(questions_1.answers(cast))}


def carry_on(cast, clock):
    clients = clients_of(cast)
    ben, nobody = clients["ben"], clients["nobody"]
    found = {"packed": pack_and_ask_again(cast)}
    found["live"] = sorted(set(re.findall(r'href="/(games|races)/\w+/', nobody.get("/live/").text)))
    found["profiles"] = {
        name: len(re.findall(">(Replay|Watch)</a>", nobody.get(f"/players/{name}/?page=1").text))
        for name in ("ada", "ben")
    }
    do_game_jobs()
    queued = Flag.objects.filter(result__game__case__isnull=False)
    found["flags"] = sorted(queued.values_list("result__player__username", "is_settled"))

    clock.shift(dt.timedelta(minutes=1))
    bens = Game.objects.filter(player__username="ben", result=None)
    attempt, racing = Play.load(bens.get(daily="2030-05-03")), Play.load(bens.get(kind="race"))
    found["refused"] = [is_refused(attempt, "pause"), is_refused(racing, "hint")]
    for play in (attempt, racing):
        do(play, "undo", "redo", *solution(DAILY_DEAL)[play.history.moves :])
    found["daily_rank"] = ben.get("/api/v1/leaderboards/daily/today").json()["me"]["rank"]

    review = f"/api/v1/games/{cast['half_reviewed']}/review"
    while (reply := nobody.get(review)).status_code == 202:
        pass
    found["review"] = reply.json()["positions"][-2]["verdict"]
    found["new_game"] = post(ben, "games", {"deal": 999}).json()["ranked"]
    found["new_room"] = post(ben, "races").json()["phase"]

    clock.shift(dt.timedelta(days=1))
    deadlines.settle_due()
    do_hourly_tasks()
    found["removed"] = len(cast["games"].keys() - set(Game.objects.values_list("pk", flat=True)))
    races = apps.get_model("races.Race").objects
    started = races.filter(starts_at__lt=timezone.now()).order_by("starts_at")
    found["races"] = [places_in(nobody, race) for race in started]
    return found


def is_refused(play, word):
    try:
        do(play, word)
    except NotAllowed:
        return True
    return False


def places_in(client, race):
    seats = client.get(f"/api/v1/races/{race.pk}").json()["seats"]
    return [f"{seat['name']} {seat['status']} {seat['place']}" for seat in seats]
