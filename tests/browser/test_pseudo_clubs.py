"""Clubs, events and races in the pseudo-language."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.play.loaded import Play
from modes.clubs.events import organising
from modes.races import rooms, terms
from tests.browser.pseudo import PSEUDO_PHONE, pseudo_faults
from tests.factories import as_visitor, begin_now, do, make_room, win
from tests.modes.clubs.steps import DAY, begin, make_club, make_event, move_back, play_round

NAMES = ["ada", "ben", "Smiths", "Cup", "Late"]


@pytest.fixture
def phone(new_page, sign_in, ada):
    page = new_page(**PSEUDO_PHONE, reduced_motion="reduce")
    sign_in(page, "ada")
    return page


def walk(page, *paths):
    return [fault for path in paths for fault in pseudo_faults(page, path, names=NAMES)]


@pytest.mark.slow
def test_clubs_and_events(phone, ada, ben):
    found = walk(phone, "/clubs/", make_club(ben, name="Smiths").invitation.get_absolute_url())
    club = make_club(ada, ben, name="Smiths")
    over, current = make_event(club, deals=1), make_event(club, lasts=3 * DAY, by="moves")
    coming = make_event(club, opens_in=DAY, repeats=True)
    for event in (over, current):
        play_round(ada, event, seconds=1)
        play_round(ben, event)
    organising.void_attempt(current, current.entries.get(player=ben).attempts.get().pk, "Late")
    move_back(over, DAY + dt.timedelta(hours=1))
    home = club.get_absolute_url()
    found += walk(phone, *(event.get_absolute_url() for event in (over, current, coming)))
    found += walk(phone, "/clubs/", "/events/", home, f"{home}members/")
    found += walk(phone, f"/events/{coming.pk}/edit/", f"/events/{current.pk}/attempts/")
    phone.goto(do(begin(ada, current, 2), "resign").game.get_absolute_url())
    expect(phone.locator("#event-message strong")).to_be_visible()
    assert not found + walk(phone, None)


@pytest.mark.slow
def test_a_race_in_two_languages(phone, new_page, ada, ben):
    race = make_room(ada, ben, is_public=True)
    room = race.get_absolute_url()
    terms.set_head_start(as_visitor(ada), race.pk, 2, 5)
    guest = new_page(reduced_motion="reduce")
    guest.goto(room)
    guest.locator("#room-join").click()
    expect(guest.locator("#room-ready")).to_be_visible()
    found = walk(phone, "/live/", room)

    for user in (ada, ben):
        rooms.set_ready(as_visitor(user), race.pk, is_ready=True)
    guest.locator("#room-ready").click()
    expect(phone.locator("#race-clock")).to_be_visible()
    race.refresh_from_db()
    begin_now(race)
    win(Play.load(Game.objects.get(player=ben)), seconds=0.001)
    # The socket names the guest to each in their own language.
    expect(guest.locator("#rival-list progress").last).to_have_accessible_name(
        "Cards home, Guest 3"
    )
    expect(phone.locator("#rival-list li")).to_have_count(3)
    expect(phone.locator("#rival-list")).not_to_contain_text("Guest")
    found += walk(phone, None)

    for game in Game.objects.filter(entrant__seat__race=race, result=None):
        do(Play.load(game), "resign")
    assert not found + walk(phone, room, "/live/")
