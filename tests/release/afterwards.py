"""What was under way at an upgrade is played to its end."""

import datetime as dt
import re

from django.utils import timezone

from core.refusals import NotAllowed
from games.models import Flag, Game
from games.play import deadlines
from games.play.loaded import Play
from races.models import Race
from tests.factories import DAILY_DEAL, do, do_follow_ups, do_hourly_chores, post
from tests.reference import solution
from tests.release.questions import client_with


def carry_on(cast, clock):
    clients = {name: client_with(key) for name, key in cast["sessions"].items()}
    ben, nobody = clients["ben"], clients["nobody"]
    found = {
        "live": sorted(set(re.findall(r'href="/(games|races)/\w+/', nobody.get("/live/").text)))
    }
    found["profiles"] = {
        name: nobody.get(f"/players/{name}/").text.count(">Replay</a>") for name in ("ada", "ben")
    }
    do_follow_ups()
    found["flags"] = sorted(Flag.objects.values_list("result__player__username", "is_settled"))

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
    do_hourly_chores()
    found["removed"] = len(cast["games"].keys() - set(Game.objects.values_list("pk", flat=True)))
    started = Race.objects.filter(starts_at__lt=timezone.now()).order_by("starts_at")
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
