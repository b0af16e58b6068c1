from django.contrib.sessions.models import Session
from django.test import Client

from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.models import Game, Layout
from games.play.loaded import Play
from modes.races.models import Race
from tests.factories import casual, do, do_hourly_tasks, make_daily, make_race, make_room, post


def test_only_what_nobody_can_want_is_removed(client, ada, ben, set_time):
    set_time("2030-05-01 12:00")
    daily, (race, _) = make_daily(), make_race(ada, ben)
    make_room(ada)
    post(client, "games", {"text": format_board(numbered_deal(5))})
    played = Game.objects.get(pk=post(client, "games", {"deal": 1}).json()["id"])
    do(Play.load(played), "1a")
    members = casual(ada).game
    set_time("2031-05-01 12:00")
    newcomer = Client()
    recent = post(newcomer, "games", {"deal": 1}).json()["id"]

    do_hourly_tasks()

    assert set(Game.objects.exclude(kind="race").values_list("pk", flat=True)) == {
        played.pk,
        members.pk,
        recent,
    }
    assert list(Race.objects.all()) == [race]
    assert set(Layout.objects.all()) == {daily.layout, race.layout, played.layout}
    assert Session.objects.get().pk == newcomer.session.session_key
