"""The three ways to play a friend, and inviting one by name."""

import datetime as dt
import re

import pytest

from accounts import relations
from accounts.models import Notice
from freecell_site.friends import invitations
from games.models import Game
from modes.duels.challenges import challenge
from modes.races import rooms
from modes.races.models import Race
from modes.tables import seats
from modes.tables.models import Table
from tests.factories import as_visitor, casual, client_of, do, make_race, make_room, make_user, win
from tests.modes.duels.steps import live_duel
from tests.modes.tables.steps import make_table

PLACES = {"table": Table, "race": Race}
each_way = pytest.mark.parametrize("to", PLACES)


def invite(user, name, to="table"):
    return client_of(user).post(f"/players/{name}/invite/", {"to": to})


def test_race_now_makes_a_private_room_and_brings_a_guest_back(client, ada):
    assert 'id="race-now" href="/accounts/login/?next=/friend/"' in client.get("/friend/").text
    assert client.post("/races/new/").url == "/accounts/login/?next=/friend/"
    made = client_of(ada).post("/races/new/")
    race = Race.objects.get()
    assert (made.url, race.is_public, race.minutes) == (race.get_absolute_url(), False, 15)


def test_a_guests_deal_to_send_has_its_button_in_front(client, db):
    page = client.post("/friend/deal/", follow=True).text
    usual = client.get(Game.objects.get().get_absolute_url()).text
    assert page.count("Send this deal") == usual.count("Send this deal") == 1
    assert page.index("Send this deal") < page.index("More about this game")
    assert usual.index("Send this deal") > usual.index("More about this game")


@each_way
def test_an_invitation_is_one_place_and_one_notice_whoever_presses_again(ada, ben, to):
    urls = {invite(*pair, to).url for pair in ((ada, "ben"), (ada, "BEN"), (ben, "ada"))}
    notice = Notice.objects.get()
    assert urls == {PLACES[to].objects.get().get_absolute_url()} == {notice.url}
    assert (notice.recipient, notice.text.startswith("ada invites you")) == (ben, True)


@each_way
def test_of_two_presses_at_once_one_place_is_left(ada, ben, to):
    way = invitations.WAYS[to]

    def make_while_the_other_press_lands(visitor):
        invitations.invite(visitor, ben, way)
        return way.make(visitor)

    slow = way._replace(make=make_while_the_other_press_lands)
    path, is_new = invitations.invite(as_visitor(ada), ben, slow)
    assert (path, is_new) == (PLACES[to].objects.get().get_absolute_url(), False)
    assert Notice.objects.get().url == path


@each_way
def test_a_place_that_was_left_or_is_old_is_not_used_again(time_machine, ada, ben, to):
    first = invite(ada, "ben", to).url
    (seats if to == "table" else rooms).leave(as_visitor(ada), PLACES[to].objects.get().pk)
    second = invite(ada, "ben", to).url
    time_machine.move_to(Notice.objects.latest("pk").created_at + invitations.STANDS_FOR)
    assert len({first, second, invite(ada, "ben", to).url}) == ben.notices.count() == 3


def test_a_block_holds_both_ways_and_only_the_blocker_sees_it(ada, ben):
    relations.block(ada, ben)
    assert client_of(ada).get("/players/ben/play/").url == "/players/ben/"
    assert 'value="table"' in client_of(ben).get("/players/ada/play/").text
    for reply in (invite(ada, "ben"), invite(ben, "ada", "race")):
        assert (reply.status_code, "cannot invite this player" in reply.text) == (409, True)
    assert not any(model.objects.exists() for model in (Notice, Table, Race))


@pytest.mark.parametrize(
    ("name", "to", "status"),
    [
        ("ada", "table", 409),
        ("demo-ace", "table", 409),
        ("nobody", "table", 404),
        ("ben", "x", 400),
    ],
)
def test_other_refusals(ada, ben, name, to, status):
    make_user("demo-ace")
    assert invite(ada, name, to).status_code == status
    assert not Table.objects.exists()


@pytest.mark.parametrize(("name", "most"), [("ben", 5), ("cy", 30)])
def test_a_days_invitations_are_limited(time_machine, ada, ben, name, most):
    make_user("cy")
    sent = Notice.objects.bulk_create(
        Notice(recipient=ben, sender=ada, kind="race_invitation", subject=str(number))
        for number in range(most)
    )
    assert re.search(f"{most} (times|invitations) in a day", invite(ada, name).text)
    time_machine.move_to(sent[0].created_at + dt.timedelta(days=1))
    assert invite(ada, name).status_code == 302


def test_taking_turns_lists_those_followed_and_then_those_played(ada, ben):
    cy, di, eve, zed, stranger = map(make_user, ("cy", "di", "eve", "zed", "stranger"))
    relations.follow(ada, zed)
    live_duel(ada, ben)
    make_race(ada, cy)
    make_table(di, ada)
    make_room(ada, stranger)
    duel_id = challenge(as_visitor(eve), "ada").id
    won, _ = win(casual(ada), seconds=90).game, do(casual(ada, 2), "1a", "resign")
    client = client_of(ada)
    page = client.get("/friend/turns/").context
    assert page["friends"] == [(zed, None), (ben, None), (cy, None), (di, None), (eve, duel_id)]
    assert page["wins"] == [won]
    assert client.get("/friend/turns/?q=stra").context["friends"] == [(stranger, None)]
    assert f'id="take-turns" href="/duels/{duel_id}/"' in client.get("/players/eve/play/").text
