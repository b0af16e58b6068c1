"""The description says truly who may call each route, and can be read as a page."""

import re
from itertools import product

from django.test import Client

from tests.factories import SESSION_COOKIE, casual, client_of, do, post
from tests.freecell_site.test_access import EVERY_ROLE, ROUTES, Scene
from tests.games.coach.test_retries import DUMP, retry
from tests.modes.clubs.steps import make_event
from tests.modes.duels.steps import seek


def operations():
    for path, methods in Client().get("/api/v1/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), re.sub(r"{(\w+)}", r"<\1>", path), operation


def scene_where_every_route_can_succeed():
    scene = Scene()
    owner = scene.users["owner"]
    client = client_of(owner)
    scene.values["game_id"] = do(casual(owner), "hint", "resign").game.pk
    scene.exercises["lesson"] = post(client, "games", {"lesson": "cells"}).json()["id"]
    scene.exercises["retry"] = retry(client, do(casual(owner, 12), *DUMP)).game.pk
    scene.bodies["offline-games"] = {"key": "k", "deal": 1, "commands": []}
    scene.bodies["games"] = {"deal": 1}
    scene.values |= {"username": "friend", "event_id": make_event(None, deals=1).pk}
    return scene


def test_a_call_succeeds_exactly_when_it_has_what_the_description_asks(db):
    scene = scene_where_every_route_can_succeed()
    challenge, own_seek = scene.values["duel_id"], seek(scene.users["owner"])
    csrf = Client().get("/api/v1/me").cookies["csrftoken"].value

    def succeeds(role, method, route, given):
        client = Client(enforce_csrf_checks=True)
        if "session" in given:
            client.cookies[SESSION_COOKIE] = scene.keys[role]
        if "token" in given:
            client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {scene.tokens[role]}"
        if "csrfCookie" in given:
            client.cookies["csrftoken"] = client.defaults["HTTP_X_CSRFTOKEN"] = csrf
        return scene.reply(client, method, route).status_code < 300

    for method, route, operation in operations():
        scene.values["duel_id"] = own_seek if route.endswith("cancel") else challenge
        allowed = zip(EVERY_ROLE[1:], ROUTES[f"{method} {route}"][1:], strict=False)
        role = next((role for role, status in allowed if status < 300), "owner")
        role = "owner" if "blocks" in route else role
        with_csrf = [set()] if method == "GET" else [set(), {"csrfCookie", "csrfHeader"}]
        for who, more in product([set(), {"session"}, {"token"}], with_csrf):
            # A token is never taken for nobody, so a way that needs nothing is not one for it.
            ways = [way for way in operation["security"] if ("token" in way) == ("token" in who)]
            is_described = any(way.keys() <= who | more for way in ways)
            assert succeeds(role, method, route, who | more) == is_described, (route, who, more)


def test_the_reference_page_has_every_route_with_its_fields(db):
    page = Client().get("/api/v1/docs").text
    routes = dict(re.findall(r'<details class="route" id="(\w+)">(.*?)</details>', page, re.S))
    assert routes.keys() == {operation["operationId"] for *_, operation in operations()}
    assert "<code>entries[].rating.provisional</code>" in routes["profiles_api_search_players"]
    assert "integer, at least 1, at most 60, 15 by default" in routes["races_api_create_race"]
    assert "not for tokens" in routes["accounts_api_make_token"]
    assert "not for tokens" not in routes["games_api_start_game"]


def test_each_way_to_start_a_game_is_explained(db, client):
    schemas = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    fields = schemas["NewGame"]["properties"]
    assert "deal" in fields
    assert [name for name, field in fields.items() if not field.get("description")] == []
