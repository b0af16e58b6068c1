"""Who hosts a rematch, whom it waits for, and what a block does to a room."""

import datetime as dt

import pytest
from django.test import Client
from django.utils import timezone

from accounts import relations
from accounts.models import User
from games.play.loaded import Play
from modes.races import rooms
from modes.races.models import Race
from tests.factories import (
    as_visitor,
    begin_now,
    client_of,
    do,
    make_race,
    make_room,
    make_user,
    post,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def cy(db):
    return make_user("cy")


@pytest.fixture
def over(ada, ben, cy):
    return finish(make_race(ada, ben, cy)[0])


def finish(race):
    begin_now(race)
    for seat in race.seats.all():
        do(Play.load(seat.game), "resign")
    return race


def press(user, race, action):
    return client_of(user).post(f"/races/{race.pk}/act/", {"action": action}, follow=True)


def rematch(user, race):
    return press(user, race, "rematch").context["race"]


def state(user, race):
    return client_of(user).get(f"/api/v1/races/{race.pk}").json()


def page(user, race):
    return client_of(user).get(race.get_absolute_url()).text


def names(race):
    return [str(seat) for seat in Race.objects.get(pk=race.pk).seats.all()]


def test_the_host_stays_the_host_whoever_asks_first(ada):
    race, guest = make_room(ada), Client()
    for client in (guest, client_of(ada)):
        post(client, f"races/{race.pk}/join")
        post(client, f"races/{race.pk}/ready")
    following = post(guest, f"races/{finish(race).pk}/rematch").json()
    refusal = post(guest, f"races/{following['id']}/remove", {"seat": 1}).json()
    assert (following["host"], refusal.get("reason")) == (1, "not_yours_to_remove")


def test_a_maker_who_left_is_the_host_again_on_returning(ada, ben, cy):
    race = rooms.create(as_visitor(ada))
    press(ben, race, "join")
    press(ada, race, "leave")
    press(cy, race, "join")  # in the seat with the lowest number
    for user in (ben, cy):
        press(user, race, "ready")
    following = rematch(cy, finish(race))
    assert str(following.host) == "ben"
    assert str(press(ada, following, "join").context["race"].host) == "ada"


def test_a_banned_host_does_not_hold_up_the_rematch(over, ada, ben):
    User.objects.filter(pk=ada.pk).update(is_active=False)
    following = rematch(ben, over)
    assert (names(following), str(following.host)) == (["ben", "cy"], "ben")


def test_nobody_is_ready_for_a_rematch_while_their_page_is_closed(time_machine, over, ada, ben, cy):
    following = rematch(ada, over)
    assert state(ben, over)["rematch_wanted_by"] == ["ada"]
    time_machine.move_to(timezone.now() + dt.timedelta(seconds=30))
    assert state(ben, over)["rematch_wanted_by"] == []
    assert "You are ready for the rematch" not in page(ada, over)
    rematch(ben, over)
    assert press(ben, following, "start").status_code == 409
    assert rematch(cy, over).phase == "waiting"
    assert page(ben, following).count(">Ready<") == 2
    press(ben, following, "start")
    assert names(following) == ["ben", "cy"]


def test_a_program_with_no_socket_stays_ready(time_machine, ada, ben):
    race = make_room(ada, ben)
    post(client_of(ada), f"races/{race.pk}/ready")
    time_machine.move_to(timezone.now() + dt.timedelta(minutes=5))
    assert post(client_of(ben), f"races/{race.pk}/ready").json()["phase"] == "countdown"


@pytest.mark.parametrize("host_blocks", [True, False])
def test_a_block_unseats_whichever_is_not_the_host(ada, ben, host_blocks):
    race = make_room(ada, ben)
    relations.block(*((ada, ben) if host_blocks else (ben, ada)))
    said = "The host has closed this room to you" if host_blocks else "You have blocked ada"
    assert (names(race), said in page(ben, race)) == (["ada"], True)
    assert press(ben, race, "join").status_code == 409
    relations.unblock(*((ada, ben) if host_blocks else (ben, ada)))
    assert press(ben, race, "join").status_code == 200


def test_a_block_between_two_others_unseats_neither_and_only_the_blocker_is_told(ada, ben, cy):
    race = make_room(ada, ben, cy)
    press(ben, race, "ready")
    relations.block(ben, cy)
    assert [seat["ready"] for seat in state(ben, race)["seats"]] == [False] * 3
    assert ["blocked" in page(user, race) for user in (ada, ben, cy)] == [False, True, False]
    press(ada, race, "leave")
    assert names(race) == ["ben"]


@pytest.mark.parametrize("asker", ["ada", "ben", "cy"])
def test_a_block_during_a_race_leaves_it_alone_and_holds_for_the_rematch(ada, ben, cy, asker):
    race, _ = make_race(ada, ben, cy)
    relations.block(ada, ben)
    assert names(finish(race)) == ["ada", "ben", "cy"]
    assert 'value="rematch"' in page(ben, race)  # or he would learn of the block without asking
    press(make_user(asker), race, "rematch")
    following = rematch(cy, race)
    refused = press(ben, race, "rematch")
    assert (refused.request["PATH_INFO"], names(following)) == (
        race.get_absolute_url(),
        ["ada", "cy"],
    )
    assert "The host has closed this room to you" in refused.text
    assert "a rematch." not in refused.text


def test_a_guest_who_signs_in_as_a_blocked_player_loses_the_seat(client, ada, ben):
    relations.block(ada, ben)
    post(client, f"races/{(race := make_room(ada)).pk}/join")
    client.force_login(ben)
    assert names(race) == ["ada"]


def test_a_block_frees_the_seat_that_a_rematch_has_kept(over, ada, ben):
    following = rematch(ben, over)
    relations.block(ada, ben)
    assert names(following) == ["ada", "cy"]


def test_no_rematch_is_offered_with_a_host_whom_one_blocks(over, ada, ben):
    relations.block(ben, ada)
    assert 'value="rematch"' not in page(ben, over)
    assert "You have blocked ada" in press(ben, over, "rematch").text
    assert names(rematch(ada, over)) == ["ada", "cy"]


def test_asking_for_a_rematch_invites_nobody_whom_one_blocks(over, ben, cy):
    relations.block(ben, cy)
    following = rematch(ben, over)
    assert names(following) == ["ada", "ben"]
    rematch(cy, over)  # it is Ada's room
    assert state(ben, over)["rematch_wanted_by"] == ["ben"]


def test_the_room_of_someone_whom_one_blocks_is_not_listed(ada, ben):
    open_rooms = {user: make_room(user, is_public=True) for user in (ada, ben)}
    relations.block(ada, ben)
    for path in ("/", "/live/"):
        assert open_rooms[ben].pk not in client_of(ada).get(path).text
        assert open_rooms[ada].pk in client_of(ben).get(path).text


def test_a_racer_who_sat_one_out_can_follow_to_the_next_and_a_stranger_cannot(over, ada, ben, cy):
    second = rematch(ben, over)
    rematch(cy, over)
    press(ben, second, "start")
    third = rematch(ben, finish(Race.objects.get(pk=second.pk)))

    assert third.get_absolute_url() in page(ada, second)
    assert third.pk not in page(make_user("stranger"), second)
