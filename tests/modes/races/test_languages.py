"""A guest's name has a word in it, which each reader gets in their own language."""

from django.utils import timezone, translation

from accounts.visitors import Visitor
from modes.races import rooms
from modes.races.consumers import RaceFeed
from modes.races.refusals import NotTheHost
from modes.races.selectors import find_race, open_rooms
from tests.factories import client_of, make_room


def room_with_a_guest(host):
    race = make_room(host, is_public=True)
    rooms.join(Visitor(None, "a" * 32), race.pk, "Tom")
    race.seats.update(seen_at=timezone.now())
    return find_race(race.pk)


def test_onlookers_share_an_update_only_with_those_of_their_language(ada):
    race, feed = room_with_a_guest(ada), RaceFeed.__new__(RaceFeed)
    feed.games, feed._for_onlookers = {}, {}
    pseudo, english, again = (
        feed.update_for(race, Visitor(), code) for code in ("el-xa", "en", "en")
    )
    assert english is again
    assert "Guest Tom" in english.text
    assert "Guest" not in pseudo.text


def test_the_cached_list_of_rooms_is_in_no_language(ada):
    room_with_a_guest(ada)
    with translation.override("el-xa"):
        (room,) = open_rooms(None)
        assert "Guest" not in room.names[1]
    assert room.names == ["ada", "Guest Tom"]


def test_a_form_names_a_seat_alike_in_every_language(ada):
    race = room_with_a_guest(ada)
    form = {"action": "remove", "number": 2, "name": "Guest Tom"}
    path, headers = race.get_absolute_url(), {"Accept-Language": "el-xa"}
    assert 'value="Guest Tom"' in client_of(ada).get(path, headers=headers).text
    client_of(ada).post(f"{path}act/", form, headers=headers)
    assert race.seats.filter(number=2).count() == 0


def test_a_refusal_translates_a_guests_name_in_its_message_alone():
    with translation.override("el-xa"):
        sent = NotTheHost(host="Guest Tom").as_json()
    assert sent["fields"] == {"host": "Guest Tom"}
    assert "Guest" not in sent["message"]
