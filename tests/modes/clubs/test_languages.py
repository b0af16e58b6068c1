"""Clubs for readers of other languages, and with names in other scripts."""

import codecs
from urllib.parse import quote

from django.utils import translation

from accounts.models import User
from modes.clubs.models import Event
from tests.factories import client_of, make_user
from tests.modes.clubs.steps import (
    DAY,
    FORM,
    do_event_jobs,
    inbox_of,
    make_club,
    make_event,
    play_round,
    state,
)

PSEUDO = {"Accept-Language": "el-xa"}


def test_a_name_that_the_site_gives_is_stored_in_english_and_read_in_any_language(club, ada):
    client_of(ada).post(f"/clubs/{club.pk}/events/new/", FORM, headers=PSEUDO)
    event = club.events.get()
    do_event_jobs()
    assert event.name == state(ada, event)["name"] == "Weekly deals"
    with translation.override("el-xa"):
        shown = str(event)
        assert shown != event.name
        assert shown in inbox_of(ada)[0]
    assert inbox_of(ada) == ["“Weekly deals” in “The Smiths” is open: 3 deals to play."]

    following = Event.objects.get(repeat=event.repeat, number=2)
    path = f"/events/{following.pk}/edit/"
    assert f'value="{shown}"' in client_of(ada).get(path, headers=PSEUDO).text
    client_of(ada).post(path, FORM | {"name": shown, "deals": 2}, headers=PSEUDO)
    following.refresh_from_db()
    assert (following.name, following.deals) == ("Weekly deals", 2)


def test_the_spreadsheet_is_english_and_keeps_names_in_any_script(wednesday, ada, ben):
    players = [make_user("one"), make_user("two"), ben]
    event = make_event(make_club(ada, *players, name="田中家"), name="\uff1d新年会", lasts=DAY)
    for seconds, player in enumerate(players, 60):
        play_round(player, event, seconds=seconds)
    for player, name in zip(players, ["Jürgen", "田中"], strict=False):
        User.objects.filter(pk=player.pk).update(username=name)
    ben.delete()
    reply = client_of(ada).get(f"/events/{event.pk}/standings.csv", headers=PSEUDO)
    assert reply.content.startswith(codecs.BOM_UTF8 + b"Event,Rank,Player")
    rows = [line.split(",")[:3] for line in reply.content.decode().splitlines()[1:]]
    assert [name for *_, name in rows] == ["Jürgen", "田中", "A deleted player"]
    assert rows[0][0] == "'\uff1d新年会"
    assert quote("新年会") in reply["Content-Disposition"]
