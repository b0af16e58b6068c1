"""A room's terms: changing them, head starts, and a race that is decided by moves."""

import datetime as dt
import re

import pytest

from games.play.loaded import Play
from games.play.selectors import find_game
from leaderboards.personal_bests import personal_bests
from modes.duels.pairing import level_for
from modes.races import rooms
from modes.races.places import last_chances
from modes.races.results import preview_of_room
from modes.races.selectors import find_race
from tests.factories import (
    as_visitor,
    begin_now,
    casual,
    client_of,
    do,
    make_finishable,
    make_race,
    make_room,
    make_user,
    post,
    win,
)

A_TIME = re.compile(r"\d:\d\d")
CHANGES = [
    ("by", {"by": "moves"}),
    ("minutes", {"minutes": 30}),
    ("public", {"public": True}),
    ("head-start", {"seat": 2, "head_start": 2}),
]


def ask(user, race, route, body=None):
    return post(client_of(user), f"races/{race.pk}/{route}", body).json()


def seats_in(client, race, *fields):
    seats = client.get(f"/api/v1/races/{race.pk}").json()["seats"]
    return [tuple(seat[field] for field in fields) for seat in seats]


def text_of(user, path):
    return " ".join(
        re.sub(r"<script.*?</script>|<[^>]*>", " ", client_of(user).get(path).text).split()
    )


def with_head_start(ada, ben, minutes):
    """Starts a race in which Ben has a head start."""
    race = make_room(ada, ben)
    ask(ada, race, "head-start", {"seat": 2, "head_start": minutes})
    for user in (ada, ben):
        rooms.set_ready(as_visitor(user), race.pk, is_ready=True)
    begin_now(race)
    return race, [Play.load(seat.game) for seat in race.seats.all()]


def by_moves(*users):
    race, plays = make_race(*users, by="moves", minutes=60)
    begin_now(race)
    return race, plays


@pytest.mark.parametrize(("route", "body"), CHANGES)
def test_only_the_host_changes_a_term_and_then_nobody_is_ready(ada, ben, route, body):
    race = make_room(ada, ben)
    assert ask(ben, race, route, body)["reason"] == "not_the_host"
    for stays_ready in (False, True):  # the second time changes nothing
        ask(ben, race, "ready")
        state = ask(ada, race, route, body)
        assert state["seats"][1]["ready"] is stays_ready
        assert body.items() <= (state | state["seats"][1]).items()
    ask(ada, race, "ready")
    assert ask(ada, race, route, body)["reason"] == "race_started"


@pytest.mark.parametrize(
    ("form", "status", "shown"),
    [
        ({"action": "by", "by": "moves"}, 302, "Fewest moves wins"),
        ({"action": "minutes", "minutes": "30"}, 302, "30 minutes"),
        ({"action": "public", "public": "yes"}, 302, "Open to anyone"),
        ({"name": "ben", "head_start": "5"}, 302, "You have a head start of 5 minutes."),
        ({"name": "cy", "head_start": "5"}, 409, "its player has left"),
        ({"name": "ben", "head_start": "3"}, 400, "0, 1, 2, 5, 10"),
        ({"name": "ben", "head_start": "x"}, 400, "not something to do"),
        ({"action": "by", "by": "luck"}, 400, "by time or by moves"),
        ({"action": "minutes", "minutes": "61"}, 400, "from 1 to 60"),
    ],
)
def test_the_hosts_buttons(ada, ben, form, status, shown):
    race = make_room(ada, ben)
    form = {"action": "head_start", "number": 2} | form
    reply = client_of(ada).post(f"/races/{race.pk}/act/", form)
    assert reply.status_code == status
    assert shown in (text_of(ben, race.get_absolute_url()) if status == 302 else reply.text)


def test_by_moves_there_is_an_hour_and_no_head_start(ada, ben):
    race = make_room(ada, ben)
    ask(ada, race, *CHANGES[3])
    state = ask(ada, race, "by", {"by": "moves"})
    assert (state["minutes"], state["seats"][1]["head_start"]) == (60, 0)
    for change in (CHANGES[1], CHANGES[3]):
        assert ask(ada, race, *change)["reason"] == "no_clock_by_moves"
    assert ask(ada, race, "by", {"by": "time"})["minutes"] == 15
    assert post(client_of(ada), "races", {"by": "moves", "minutes": 15}).status_code == 409
    assert post(client_of(ada), "races", {"by": "moves"}).json()["minutes"] == 60


@pytest.mark.parametrize(("seconds", "places"), [(219, [2, 1]), (221, [1, 2])])
def test_a_head_start_comes_off_a_time(client, ada, ben, seconds, places):
    race, (quick, slow) = with_head_start(ada, ben, 2)
    win(quick, seconds=100)
    win(slow, seconds=seconds)
    assert seats_in(client, race, "place", "final_place") == [(place, place) for place in places]
    assert slow.game.result.elapsed_ms == seconds * 1000
    page = text_of(ada, race.get_absolute_url())
    assert f"1:{seconds - 180}.000" in page
    assert f"1:{seconds - 180}.000 after a 2&nbsp;min head start" in page
    assert f"3:{seconds - 180}.0 less 2 min" in page
    assert "with head starts" in preview_of_room(race.pk).description
    assert "head starts" in text_of(ada, "/players/ben/")


def test_a_head_start_can_be_longer_than_the_game(ada, ben):
    race, (_, slow) = with_head_start(ada, ben, 2)
    win(slow, seconds=89.75)
    page = text_of(ben, race.get_absolute_url())
    assert "1:29.750 · 128&nbsp;moves 2&nbsp;min head start" in page


def test_a_place_is_open_until_a_rivals_head_start_has_run_out(client, time_machine, ada, ben):
    race, (quick, _) = with_head_start(ada, ben, 2)
    began = quick.game.started_at
    time_machine.move_to(began + dt.timedelta(seconds=219), tick=False)
    win(quick, seconds=100)
    assert seats_in(client, race, "place", "place_may_change")[0] == (1, True)
    assert list(last_chances(find_race(race.pk))) == [began + dt.timedelta(seconds=220.001)]
    time_machine.shift(1.001)
    assert seats_in(client, race, "place", "place_may_change")[0] == (1, False)


def test_a_clock_that_stopped_within_the_head_start_keeps_a_place_open(
    client, time_machine, ada, ben
):
    race, (quick, slow) = with_head_start(ada, ben, 2)
    time_machine.move_to(quick.game.started_at + dt.timedelta(seconds=200), tick=False)
    win(quick, seconds=100)
    make_finishable(slow)
    time_machine.shift(300)
    assert seats_in(client, race, "place_may_change")[0] == (True,)


def test_the_fewest_moves_win_and_a_tie_is_shared(client, ada, ben):
    race, plays = by_moves(ada, ben, make_user("cy"))
    win(plays[0], seconds=10, detours=1)
    win(do(plays[1], "1a", "undo"), seconds=900)
    assert seats_in(client, race, "place", "place_may_change") == [
        (2, True),
        (1, True),
        (None, False),
    ]
    assert "so far" in text_of(ada, "/players/ada/")
    win(plays[2], seconds=20)
    places = seats_in(client, race, "place", "final_place", "place_may_change", "elapsed_ms")
    assert places == [(place, place, False, None) for place in (3, 1, 1)]
    assert "A shared win" in text_of(ada, race.get_absolute_url())
    assert preview_of_room(race.pk).picture.heading == "A shared win"
    _, undid, direct = client.get(race.get_absolute_url()).context["chart"].series
    assert undid.points == direct.points
    assert direct.points[-1] == (plays[2].history.moves, 52)


def test_a_race_by_moves_shows_no_time_and_sets_no_record_by_it(ada, ben):
    race, plays = by_moves(ada, ben)
    pages = [text_of(make_user("cy"), race.get_absolute_url())]
    win(plays[0], seconds=10)
    win(plays[1], seconds=20, detours=1)
    game = plays[0].game
    paths = [race.get_absolute_url(), "/players/ada/", "/live/", f"/games/{game.pk}/challenge/"]
    pages += [text_of(ada, path) for path in paths] + [repr(preview_of_room(race.pk))]
    assert [A_TIME.search(page) for page in pages] == [None] * 6
    assert "by moves Finished" in pages[2]
    assert (game.is_relaxed, game.pause_allowed, game.help_allowed) == (True, False, False)
    assert level_for(as_visitor(ada)).key == "tortoise"
    slower = win(casual(ada), seconds=500).game
    assert "time" in personal_bests(find_game(slower.pk))


def test_a_rematch_keeps_the_terms_and_does_not_ready_anyone_for_others(ada, ben):
    race, plays = with_head_start(ada, ben, 5)
    for play in plays:
        do(play, "resign")
    state = ask(ada, race, "rematch")
    assert [(seat["head_start"], seat["ready"]) for seat in state["seats"]] == [
        (0, True),
        (5, False),
    ]
    rematch = find_race(state["id"])
    for change in (("head-start", {"seat": 2, "head_start": 0}), CHANGES[0]):
        ask(ada, rematch, *change)
        assert not ask(ben, race, "rematch")["seats"][1]["ready"]


def test_a_rematch_by_moves_is_by_moves(ada, ben):
    race, plays = by_moves(ada, ben)
    do(plays[0], "resign")
    state = ask(ada, race, "rematch")
    assert (state["by"], state["minutes"], state["seats"][0]["ready"]) == ("moves", 60, True)
