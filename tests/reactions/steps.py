"""Leaving reactions as a client does, and reading them off pages."""

import re

from django.test import Client
from django.utils.html import strip_tags

from accounts import inbox
from accounts.models import User
from games.play.loaded import Play
from modes.races import rooms
from tests.factories import as_visitor, begin_now, client_of, do, make_room, post


def as_client(who):
    return client_of(who) if isinstance(who, User) else who


def react(who, game, reaction="well_done"):
    path = f"/api/v1/games/{game.pk}/reaction"
    return as_client(who).put(path, {"reaction": reaction}, "application/json")


def take_back(who, game):
    return as_client(who).delete(f"/api/v1/games/{game.pk}/reaction")


def refusal(reply):
    return reply.status_code, reply.json().get("reason")


def told(user):
    return [notice.text for notice in inbox.notices_of(user.pk).filter(kind="reaction")]


def given_up(play):
    return do(play, "1a", "resign").game


def turn_off(user):
    user.chosen_preferences = {"reactions": False}
    user.save()


def shown(who, path, game):
    """Returns the words of a game's reactions on a page, or None if it has no place for them."""
    page = as_client(who).get(path).text
    found = re.search(rf'<div class="reactions" id="reactions-{game.pk}".*?\n</div>', page, re.S)
    return found and " ".join(strip_tags(found[0].replace("<", " <")).split())


def race_with_a_guest(host):
    """Returns the race, the guest's client, and the host's and the guest's finished games."""
    race, guest = make_room(host), Client()
    post(guest, f"races/{race.pk}/name", {"name": "Sam"})
    post(guest, f"races/{race.pk}/ready", {"ready": True})
    rooms.set_ready(as_visitor(host), race.pk, is_ready=True)
    begin_now(race)
    return race, guest, *(given_up(Play.load(seat.game)) for seat in race.seats.all())
