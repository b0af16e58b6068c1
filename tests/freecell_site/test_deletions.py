"""An account is deleted, with its games, just before each step of a request in turn."""

import asyncio
import re
from contextlib import contextmanager
from functools import partial
from itertools import count
from unittest.mock import patch

import pytest
from django.db import connections
from django.test import Client

from accounts.models import User
from games.dealing.practice import start_ghost
from games.models import Game
from games.play import first_look
from modes.races.models import Race
from tests.communicators import PATIENCE, communicator
from tests.factories import (
    as_visitor,
    begin_now,
    casual,
    client_of,
    do,
    make_daily,
    make_race,
    make_room,
    make_user,
    play_streak,
    post,
)
from tests.freecell_site.test_access import ROUTES

# On PostgreSQL, which is the stricter: it gives up a whole transaction after one error.
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.hosted]

GAME_ROUTES = [row.split()[1] for row in ROUTES if re.match("GET .*games/<game_id>", row)]


@contextmanager
def before_step(number, act):
    """A step is a transaction, or a query outside one. Yields a list that has what `act` gave."""
    database, steps, acted = connections["default"], count(), []

    def step(run, *arguments, **options):
        if not database.in_atomic_block and next(steps) == number:
            acted.append(act())
        return run(*arguments, **options)

    def begin_or_end(is_on, switch=database.set_autocommit, **options):
        return switch(is_on, **options) if is_on else step(switch, is_on, **options)

    with database.execute_wrapper(step), patch.object(database, "set_autocommit", begin_or_end):
        yield acted


def replies(prepare, delete=lambda leaver: User.objects.filter(pk=leaver.pk).delete()):
    """`prepare` gets a new player who is about to leave, and returns a request to make."""
    found = []
    while True:
        leaver = make_user(f"leaver{len(found)}")
        request = prepare(leaver)
        with before_step(len(found), partial(delete, leaver)) as acted:
            reply = request()
        if not acted:
            return found
        found.append(reply)


def statuses(prepare):
    return {reply.status_code for reply in replies(prepare)}


def reasons(found):
    return {reply.json()["reason"] for reply in found if reply.status_code >= 400}


def finished(player):
    return do(casual(player), "1a", "resign").game


def racing(*players):
    race, plays = make_race(*players)
    begin_now(race)
    return race, plays[0].game


@pytest.mark.parametrize("route", GAME_ROUTES)
def test_someone_elses_game_is_shown_or_not_found(route):
    def prepare(leaver):
        path = route.replace("<game_id>", finished(leaver).pk)
        return lambda: Client().get(path)

    found = statuses(prepare)
    assert 404 in found
    assert max(found) < 500


def test_so_is_the_page_of_their_win_streak():
    def prepare(leaver):
        game = play_streak(leaver, "l")[0].game
        return lambda: Client().get(f"/streak/{game.pk}/")

    found = statuses(prepare)
    assert 404 in found
    assert max(found) < 500


@pytest.mark.parametrize("page", ["", "replay/", "watch/"])
def test_so_is_ones_own_race_in_another_tab(page):
    def prepare(leaver):
        client, (_, game) = client_of(leaver), racing(leaver, make_user(f"not{leaver}"))
        return lambda: client.get(f"/games/{game.pk}/{page}")

    assert statuses(prepare) - {200, 302} == {404}


def test_the_api_says_that_the_game_was_deleted():
    def prepare(leaver):
        game = finished(leaver)
        return lambda: Client().get(f"/api/v1/games/{game.pk}")

    assert reasons(replies(prepare)) == {"no_such_game", "game_deleted"}


@pytest.mark.parametrize("way", ["ghost", "from_game"])
def test_practice_on_their_game_starts_or_is_not_found(ada, way):
    def prepare(leaver):
        client, game = client_of(ada), finished(leaver)
        return lambda: post(client, "games", {way: game.pk})

    assert statuses(prepare) - {201} == {404}


def test_a_race_against_their_recording_goes_on_without_it(ada):
    def prepare(leaver):
        client, started = client_of(ada), start_ghost(as_visitor(ada), finished(leaver).pk)
        return lambda: client.get(started.game.get_absolute_url())

    found = replies(prepare)
    assert {reply.status_code for reply in found} == {200}
    assert {'id="ghost-board"' in reply.text for reply in found} == {True, False}


@pytest.mark.parametrize("route", ["/races/{}/", "/api/v1/races/{}"])
def test_their_rival_keeps_the_race(route):
    def prepare(leaver):
        client = client_of(rival := make_user(f"not{leaver}"))
        race, _ = racing(leaver, rival)
        return lambda: client.get(route.format(race.pk), follow=True)

    assert statuses(prepare) == {200}


def test_a_reaction_to_their_game_is_left_or_not_found(ada):
    def prepare(leaver):
        leaver.follows.create(followed=ada)
        client, path = client_of(ada), f"/api/v1/games/{finished(leaver).pk}/reaction"
        return lambda: client.put(path, {"reaction": "oops"}, "application/json")

    assert statuses(prepare) - {200, 409} == {404}


def test_following_them_works_or_is_not_found(ada):
    def prepare(leaver):
        client = client_of(ada)
        return lambda: client.post(f"/players/{leaver}/follow/", {"follow": "yes"})

    assert statuses(prepare) - {302} == {404}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("games", {"deal": 1}),
        ("games", {"daily": "today"}),
        ("offline-games", {"key": "k", "deal": 1, "commands": []}),
        ("races", {}),
    ],
)
def test_what_they_start_in_another_tab_says_that_the_account_is_gone(path, body):
    make_daily()

    def prepare(leaver):
        client = client_of(leaver)
        return lambda: post(client, path, body)

    assert "account_deleted" in reasons(replies(prepare))


def test_a_room_that_is_tidied_away_is_joined_or_not_found(ada):
    def prepare(leaver):
        client, room = client_of(ada), make_room(leaver)
        return lambda: post(client, f"races/{room.pk}/join")

    found = replies(prepare, delete=lambda leaver: Race.objects.all().delete())
    assert reasons(found) == {"no_such_room"}


def test_a_fault_with_nothing_deleted_is_still_a_fault(ada, monkeypatch):
    game = finished(ada)
    monkeypatch.setattr(first_look, "note", lambda *_: Game.objects.get(pk="another"))
    with pytest.raises(Game.DoesNotExist):
        client_of(ada).get(f"/api/v1/games/{game.pk}")


@pytest.mark.parametrize("socket", ["", "watch/"])
def test_a_socket_that_is_opening_is_declined(
    sockets_in_this_process, ada, ben, socket, monkeypatch
):
    _, game = racing(ada, ben)
    Game.objects.filter(pk=game.pk).update(is_unseen=True)  # so that its clock has to be started
    note = first_look.note
    monkeypatch.setattr(first_look, "note", lambda *given: (ada.delete(), note(*given)))

    async def answer():
        client = await communicator(f"/ws/v1/games/{game.pk}/{socket}", ada)
        return await client.connect(PATIENCE)

    is_accepted, _ = asyncio.run(answer())
    assert not is_accepted
    assert not Game.objects.filter(pk=game.pk).exists()
