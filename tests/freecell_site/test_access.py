"""Every route and socket, as each kind of visitor. A new route fails here until it has a row."""

import json
import re

import pytest
from django.db import transaction
from django.test import Client
from websockets.exceptions import InvalidStatus

from accounts.models import Follow
from freecell_site.routing import CONSUMERS
from games.dealing.creating import create_game
from games.models import Layout
from games.modes import Mode
from games.play.loaded import Play
from modes.clubs import running
from modes.duels.challenges import challenge
from modes.tables import seats
from tests.factories import (
    SESSION_COOKIE,
    as_visitor,
    attempt,
    bearer,
    casual,
    client_of,
    do,
    make_daily,
    make_race,
    make_room,
    make_user,
    play_streak,
    session_key,
    token_of,
)
from tests.modes.clubs.steps import DAY, make_club, make_event, play_round
from tests.modes.duels.steps import end
from tests.modes.puzzles.steps import SURVIVE, start, store, without_the_starter_set
from tests.modes.tables.steps import make_table, move
from tests.push_service import Browser
from tests.release.surface import plain, routes
from tests.sockets import Socket

ROLES = ("guest", "owner", "other", "banned", "staff")
CLUB_ROLES = ("member", "organiser", "ex_member")  # a row of five gives them the staff's answer
EVERY_ROLE = ROLES + CLUB_ROLES
ANYONE = (200,) * 5
MEMBERS = (302, 200, 200, 302, 200)
MEMBERS_FORM = ("sign in", 302, 302, "sign in", 302)
MEMBERS_OWN = ("sign in", 404, 404, "sign in", 404)  # of a thing that none of them has
OWNER = (403, 200, 403, 403, 403)  # the game is the owner's finished attempt at an open daily
ROOM = "/races/<race_id>"
DUEL = "/duels/<duel_id>"  # the other has challenged the owner
IN_THE_DUEL = (404, 200, 200, 404, 404)
SIGNED_IN = (401, 200, 200, 401, 200)
CLUB = "/clubs/<club_id>"  # the owner was never in it, and the banned player still is
EVENT = "/events/<event_id>"  # of that club
# The owner hosts it, and the other and the banned player sat down. The member has left it, and
# the organiser was removed.
TABLE = "/tables/<table_id>"
SEATED = (409, 200, 200, 409, 409)
HOST = (409, 200, 409, 409, 409)


def in_the_club(member, organiser, others=404):
    return (others,) * 5 + (member, organiser, others)


ROUTES = {
    "GET /": ANYONE,
    "GET /help/": ANYONE,
    "GET /about/": ANYONE,
    "GET /privacy/": ANYONE,
    "GET /terms/": ANYONE,
    "GET /robots.txt": ANYONE,
    "GET /sitemap.xml": ANYONE,
    "GET /learn/": ANYONE,
    "GET /learn/<slug>/": ANYONE,
    "GET /map/": ANYONE,
    "GET /map/<part>/": ANYONE,
    "GET /manifest.webmanifest": ANYONE,
    "POST /language/": (302,) * 5,
    "GET /offline/": ANYONE,
    "GET /preview.png": ANYONE,
    "GET /<page>/preview.png": ANYONE,
    "GET /healthz": ANYONE,
    "GET /import/": ANYONE,
    "GET /analysis/": ANYONE,
    "GET /analysis/edit/": ANYONE,
    "GET /analysis/paste/": ANYONE,
    "GET /analysis/review/<game_id>/": OWNER,
    "GET /live/": ANYONE,
    "GET /leaderboards/": ANYONE,
    "GET /daily/": ANYONE,
    "GET /daily/<date>/": ANYONE,
    "GET /daily/<date>/solution/": OWNER,
    "GET /deals/<number>/": ANYONE,
    "GET /deals/<number>/solution/": ANYONE,
    "GET /players/<username>/": ANYONE,
    "POST /players/<username>/follow/": ("sign in", 302, 302, "sign in", 302),
    "POST /players/<username>/block/": ("sign in", 302, 302, "sign in", 302),
    "GET /players/": ANYONE,
    "GET /inbox/": MEMBERS,
    "GET /reports/": MEMBERS,
    "GET /reports/new/": (200, 400, 400, 200, 400),  # it names nobody
    "GET /leaderboards/ratings/": ANYONE,
    "GET /friend/": ANYONE,
    "GET /friend/turns/": MEMBERS,
    "POST /friend/deal/": (302,) * 5,
    "GET /players/<username>/play/": ("sign in", 302, 200, "sign in", 200),
    "POST /players/<username>/invite/": ("sign in", 400, 400, "sign in", 400),
    "GET /duels/": ANYONE,
    "POST /duels/new/": (302,) * 5,
    f"GET {DUEL}/": IN_THE_DUEL,
    f"GET {DUEL}/result/": IN_THE_DUEL,
    f"POST {DUEL}/act/": (400,) * 5,
    "GET /clubs/": ANYONE,
    "GET /clubs/join/<key>/": in_the_club(302, 302, others=200),
    f"GET {CLUB}/": in_the_club(200, 200),
    f"GET {CLUB}/members/": in_the_club(200, 200),
    f"POST {CLUB}/act/": in_the_club(400, 400),
    f"GET {CLUB}/events/new/": in_the_club(409, 200),
    "GET /events/": ANYONE,
    f"GET {EVENT}/": in_the_club(200, 200),
    f"GET {EVENT}/edit/": in_the_club(409, 200),
    f"POST {EVENT}/act/": in_the_club(409, 400),
    f"GET {EVENT}/attempts/": in_the_club(409, 200),
    f"GET {EVENT}/standings.csv": in_the_club(409, 200),
    "GET /games/": ANYONE,
    "POST /games/new/": (302,) * 5,
    "GET /games/<game_id>/": OWNER,
    "GET /games/<game_id>/replay/": OWNER,
    "GET /games/<game_id>/watch/": OWNER,
    "GET /games/<game_id>/progress/": ANYONE,  # empty for all but the owner
    "GET /games/<game_id>/reactions/": ANYONE,  # empty for all but a duel's or a race's player
    "GET /games/<game_id>/challenge/": ANYONE,
    "GET /puzzles/": ANYONE,
    "GET /puzzles/<puzzle_id>/": ANYONE,
    "GET /leaderboards/streaks/": ANYONE,
    "GET /streak/": ANYONE,
    "GET /streak/<game_id>/": ANYONE,
    "POST /races/new/": ("sign in", 302, 302, "sign in", 302),
    f"GET {ROOM}/": ANYONE,
    f"POST {ROOM}/act/": (409, 302, 409, 409, 409),
    "POST /tables/new/": (302,) * 5,
    f"GET {TABLE}/": ANYONE,
    "GET /tables/": ANYONE,
    "GET /tables/won/": ANYONE,
    f"POST {TABLE}/join/": in_the_club(302, 409, others=302),
    f"POST {TABLE}/leave/": (302,) * 5,
    f"POST {TABLE}/next/": (409, 302, 302, 409, 409),
    "GET /accounts/": MEMBERS,
    "GET /accounts/name/": (302,) * 5,
    "POST /accounts/data/": MEMBERS,
    "POST /accounts/picture/": ("sign in", 400, 400, "sign in", 400),
    "POST /accounts/notifications/": ("sign in", 400, 400, "sign in", 400),
    "GET /accounts/unsubscribe/<key>/": (404,) * 5,
    "GET /accounts/tokens/": MEMBERS,
    "POST /accounts/tokens/new/": ("sign in", 400, 400, "sign in", 400),
    "POST /accounts/tokens/revoke/": ("sign in", 302, 302, "sign in", 302),
    "GET /accounts/delete/": MEMBERS,
    "GET /accounts/signup/": (200, 302, 302, 200, 302),
    "GET /accounts/invitation/<key>/": (404,) * 5,
    "GET /accounts/login/": (200, 302, 302, 200, 302),
    "GET /accounts/logout/": (302, 200, 200, 302, 200),
    "GET /accounts/inactive/": ANYONE,
    "GET /accounts/reauthenticate/": MEMBERS,
    "GET /accounts/reauthenticate/code/": (302,) * 5,
    "GET /accounts/reauthenticate/code/confirm/": (302,) * 5,
    "GET /accounts/reauthenticate/passkey/": (302,) * 5,
    "GET /accounts/reauthenticate/provider/": MEMBERS,
    "GET /accounts/owner/<key>/": (410, 410, 410, 410, 302, 410),
    "GET /accounts/signup/passkey/": (409, 302, 302, 409, 302),  # over http
    "GET /accounts/signup/provider/": (302,) * 5,
    "GET /accounts/login/code/": (200, 302, 302, 200, 302),
    "GET /accounts/login/passkey/": (302,) * 5,
    "GET /accounts/passkeys/add/": ("sign in", 409, 409, "sign in", 409),
    "GET /accounts/passkeys/<pk>/remove/": MEMBERS_OWN,
    "POST /accounts/oidc/<provider_id>/login/": (404,) * 5,
    "GET /accounts/oidc/<provider_id>/login/callback/": (404,) * 5,
    "POST /accounts/oidc/disconnect/": MEMBERS_FORM,
    "POST /accounts/devices/sign-out/": MEMBERS_FORM,
    "GET /accounts/devices/add/": MEMBERS,
    "POST /accounts/devices/add/new/": MEMBERS_FORM,
    "GET /accounts/pair/": ANYONE,
    "GET /accounts/pair/<code>/": (404, 200, 200, 404, 200),
    "GET /accounts/second-step/": MEMBERS,
    "GET /accounts/second-step/authenticate/": (302,) * 5,
    "GET /accounts/second-step/reauthenticate/": (302,) * 5,
    "GET /accounts/second-step/app/activate/": MEMBERS,
    "GET /accounts/second-step/app/deactivate/": MEMBERS_OWN,
    "GET /accounts/second-step/recovery-codes/": MEMBERS_OWN,
    "GET /accounts/second-step/recovery-codes/download/": MEMBERS_OWN,
    "GET /accounts/second-step/recovery-codes/generate/": MEMBERS,
    "GET /accounts/email/": MEMBERS,
    "GET /accounts/confirm-email/": ANYONE,
    "GET /accounts/confirm-email/<key>/": ANYONE,
    "GET /accounts/login/code/confirm/": (302,) * 5,
    "GET /accounts/password/change/": MEMBERS,
    "GET /accounts/password/set/": (302,) * 5,
    "GET /accounts/password/reset/": ANYONE,
    "GET /accounts/password/reset/done/": ANYONE,
    "GET /accounts/password/reset/key/<uidb36>-<key>/": ANYONE,
    "GET /accounts/password/reset/key/done/": ANYONE,
    "GET /api/v1/": (404,) * 5,
    "GET /api/v1/openapi.json": ANYONE,
    "GET /api/v1/docs": ANYONE,
    "GET /api/v1/me": ANYONE,
    "GET /api/v1/me/tokens": SIGNED_IN,
    "POST /api/v1/me/tokens": (401, 201, 201, 401, 201),
    "DELETE /api/v1/me/tokens/<token_id>": (401, 200, 404, 401, 404),
    "PATCH /api/v1/me/preferences": (401, 200, 200, 401, 200),
    "POST /api/v1/me/push-subscriptions": (401, 201, 201, 401, 201),
    "DELETE /api/v1/me/push-subscriptions/<subscription_id>": (401, 200, 404, 401, 404),
    "GET /api/v1/me/inbox": SIGNED_IN,
    "POST /api/v1/me/inbox/read": SIGNED_IN,
    "PUT /api/v1/me/blocks/<username>": (401, 409, 200, 401, 200),
    "DELETE /api/v1/me/blocks/<username>": SIGNED_IN,
    "GET /api/v1/players": ANYONE,
    "GET /api/v1/players/<username>": ANYONE,
    "GET /api/v1/players/<username>/badges": ANYONE,
    "GET /api/v1/players/<username>/games": ANYONE,
    "GET /api/v1/leaderboards/ratings": ANYONE,
    "POST /api/v1/duels": (201,) * 5,
    f"GET /api/v1{DUEL}": IN_THE_DUEL,
    f"POST /api/v1{DUEL}/cancel": (404, 409, 409, 404, 404),
    f"POST /api/v1{DUEL}/accept": (404, 200, 409, 404, 404),
    f"POST /api/v1{DUEL}/decline": (404, 200, 409, 404, 404),
    "GET /api/v1/clubs": SIGNED_IN,
    "POST /api/v1/clubs": (401, 201, 201, 401, 201),
    f"GET /api/v1{CLUB}": in_the_club(200, 200),
    f"POST /api/v1{CLUB}/join": SIGNED_IN,
    f"POST /api/v1{CLUB}/leave": in_the_club(200, 409),
    "GET /api/v1/events": ANYONE,
    "POST /api/v1/events": (401, 404, 404, 401, 404, 409, 201, 404),
    f"GET /api/v1{EVENT}": in_the_club(200, 200),
    "POST /api/v1/games": (201,) * 5,
    "POST /api/v1/offline-games": (400,) * 5,
    "GET /api/v1/games/<game_id>": OWNER,
    "GET /api/v1/games/<game_id>/history": OWNER,
    "GET /api/v1/games/<game_id>/export": OWNER,
    "GET /api/v1/games/<game_id>/review": OWNER,
    "GET /api/v1/games/<game_id>/verdict": OWNER,
    "GET /api/v1/games/<game_id>/retry": (403, 409, 403, 403, 403),  # it is no retry
    "GET /api/v1/games/<game_id>/lesson": (403, 409, 403, 403, 403),
    "PUT /api/v1/games/<game_id>/reaction": (401, 409, 200, 401, 409),  # the owner follows "other"
    "DELETE /api/v1/games/<game_id>/reaction": SIGNED_IN,
    "POST /api/v1/reports": (401, 201, 201, 401, 201),
    "GET /api/v1/lessons": ANYONE,
    "GET /api/v1/games/<game_id>/puzzle": (404, 200, 404, 404, 404),
    "GET /api/v1/me/sequence": ANYONE,
    "PUT /api/v1/me/sequence": ANYONE,
    "POST /api/v1/me/sequence/skip": ANYONE,
    "GET /api/v1/me/puzzle-rating": SIGNED_IN,
    "GET /api/v1/me/statistics": ANYONE,
    "GET /api/v1/games/<game_id>/standing": ANYONE,
    "GET /api/v1/games/<game_id>/difficulty": ANYONE,
    "GET /api/v1/leaderboards/daily/<date>": ANYONE,
    "GET /api/v1/leaderboards/deals/<number>": ANYONE,
    "GET /api/v1/leaderboards/tables/<table>": ANYONE,
    "GET /api/v1/leaderboards/streaks/<variant>": ANYONE,
    "GET /api/v1/streaks/<variant>": (401, 200, 200, 401, 200),
    "POST /api/v1/races": (401, 201, 201, 401, 201),
    f"GET /api/v1{ROOM}": ANYONE,
    f"POST /api/v1{ROOM}/join": ANYONE,
    f"POST /api/v1{ROOM}/name": ANYONE,
    f"POST /api/v1{ROOM}/remove": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/difficulty": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/by": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/minutes": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/public": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/head-start": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/ready": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/leave": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/start": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/variant": (409, 200, 409, 409, 409),
    f"POST /api/v1{ROOM}/rematch": (409, 200, 409, 409, 409),
    "POST /api/v1/analysis": ANYONE,
    "POST /api/v1/tables": (201,) * 5,
    f"GET /api/v1{TABLE}": ANYONE,
    f"POST /api/v1{TABLE}/join": in_the_club(200, 409, others=200),
    f"POST /api/v1{TABLE}/name": in_the_club(200, 409, others=200),
    f"POST /api/v1{TABLE}/leave": SEATED,
    f"POST /api/v1{TABLE}/next": SEATED,
    f"POST /api/v1{TABLE}/remove": HOST,
    f"POST /api/v1{TABLE}/turns": HOST,
}
# On the API's other routes, a token gets what its player gets.
NOT_WITH_A_TOKEN = re.compile(
    r"\w+ /api/v1/me/(preferences|push-|blocks|tokens)|POST /api/v1/(duel|race|table)s"
    r"|.*/reaction$"
)
NOT_OPERATIONS = {"/api/v1/", "/api/v1/docs", "/api/v1/openapi.json"}
SOCKETS = {
    "/ws/v1/games/<game_id>/": {"owner"},
    "/ws/v1/games/<game_id>/watch/": {"owner"},
    "/ws/v1/races/<race_id>/": set(EVERY_ROLE),
    "/ws/v1/boards/<name>/": set(EVERY_ROLE),
    "/ws/v1/duels/<duel_id>/": {"owner", "other"},
    "/ws/v1/tables/<table_id>/": {"owner", "other"},
    "/ws/v1/inbox/": {"owner", "other", "staff", *CLUB_ROLES},
}
BODIES = {
    "variant": {"variant": "8x4"},
    "analysis": {"text": "#2"},
    "name": {"name": "Sam"},
    "remove": {"seat": 2},
    "turns": {"turns": "coach"},
    "reaction": {"reaction": "well_done"},
    "reports": {"player": "friend", "reason": "other"},
    "sequence": {"next": 617},
    "difficulty": {"difficulty": None},
    "by": {"by": "moves"},
    "minutes": {"minutes": 5},
    "public": {"public": True},
    "head-start": {"seat": 1, "head_start": 2},
    "clubs": {"name": "Ours"},
    "tokens": {"name": "Mine"},
    "push-subscriptions": Browser("https://push.invalid/new").subscription,
}


class Scene:
    def __init__(self):
        self.users = {
            role: make_user(role, is_staff=role == "staff", is_superuser=role == "staff")
            for role in EVERY_ROLE[1:]
        }
        owner, daily = self.users["owner"], make_daily()
        layout = casual(owner).game.layout
        Layout.objects.filter(pk=layout.pk).update(verdict="winnable", solution="1a")
        self.values = {
            "game_id": do(attempt(owner, daily), "hint", "resign").game.pk,
            "race_id": make_room(owner).pk,
            "duel_id": challenge(as_visitor(self.users["other"]), "owner").id,
            "date": daily.date.isoformat(),
            "number": "1",
            "username": "owner",
            "table": "wins",
            "slug": "cells",
            "part": "1-100",
            "page": "daily",
            "variant": "8x2",
        }
        end(self.users["other"], self.values["duel_id"], None)
        Follow.objects.create(follower=owner, followed=self.users["other"])
        self.streak_game_id = play_streak(owner, "l")[0].game.pk
        without_the_starter_set()
        self.values["puzzle_id"] = store(SURVIVE).pk
        self.exercises = {"puzzle": start(client_of(owner), self.values["puzzle_id"]).game.pk}
        friend = make_user("friend")
        startable, (ended, plays) = make_room(owner, friend, make_user()), make_race(owner, friend)
        startable.seats.exclude(number=3).update(is_ready=True)
        do(plays[0], "resign")
        self.races = {"start": startable.pk, "remove": startable.pk, "rematch": ended.pk}
        self.gather_a_club()
        self.lay_a_table()
        self.keys = {"guest": ""} | {role: session_key(user) for role, user in self.users.items()}
        self.tokens = {role: token_of(user) for role, user in self.users.items()}
        self.values["token_id"] = owner.tokens.get().pk
        self.values["subscription_id"] = owner.push_subscriptions.create(endpoint="https://x/").pk
        self.users["banned"].is_active = False
        self.users["banned"].save()

    def gather_a_club(self):
        member, organiser, ex_member = (self.users[role] for role in CLUB_ROLES)
        club = make_club(organiser, member, ex_member, self.users["banned"])
        event = make_event(club, deals=2)
        self.event_game_id = play_round(organiser, event, home=1).game.pk
        for user in (member, ex_member):
            play_round(user, event)
        self.unplayed_game_id = play_round(organiser, event, 2).game.pk
        running.leave(as_visitor(ex_member), club.pk)
        upcoming = make_event(club, opens_in=DAY, deals=1)
        self.values |= {"club_id": club.pk, "event_id": upcoming.pk, "key": club.invitation.key}
        window = {"starts_at": event.starts_at.isoformat(), "ends_at": event.ends_at.isoformat()}
        self.bodies = BODIES | {
            "join": {"invite": club.invitation.key},
            "events": {"name": "Cup", "club": club.pk, "deals": 1, **window},
        }

    def lay_a_table(self):
        owner, other, banned, left = map(self.users.get, ("owner", "other", "banned", "member"))
        table = make_table(owner, other, left, self.users["organiser"])
        seats.leave(as_visitor(left), table.pk)
        seats.remove(as_visitor(owner), table.pk, 4)
        seats.join(as_visitor(banned), table.pk)
        self.values["table_id"] = table.pk
        self.shared_game_id = move(table, 1, "hint", "resign").game.pk

    def path(self, route):
        race_id = self.races.get(route.rpartition("/")[2], self.values["race_id"])
        values = self.values | {"race_id": race_id}
        if route.startswith("/accounts/"):
            del values["key"]
        if route.startswith("/streak/"):
            values["game_id"] = self.streak_game_id
        values["game_id"] = self.exercises.get(route.rpartition("/")[2], values["game_id"])
        return re.sub(r"<(\w+)>", lambda match: values.get(match[1], "1"), route)

    def reply(self, client, method, route):
        is_api = route.startswith("/api/")
        body = (
            (json.dumps(self.bodies.get(route.rpartition("/")[2], {})), "application/json")
            if is_api
            else ("action=ready&minutes=5", "application/x-www-form-urlencoded")
        )
        with transaction.atomic():
            reply = client.generic(method, self.path(route), *body)
            transaction.set_rollback(True)
        return reply

    def status(self, role, method, route, token=None):
        client = Client(headers=bearer(token) if token else {})
        client.cookies[SESSION_COOKIE] = self.keys[role]
        reply = self.reply(client, method, route)
        if reply.get("Location", "").startswith(("/accounts/login/", "/admin/login/")):
            return "sign in"
        return 200 if reply.status_code == 202 else reply.status_code


def test_every_route_has_a_row():
    found = {route for route in routes() if not route.startswith("/admin/")}
    assert found == {row.split()[1] for row in ROUTES}
    assert {f"/{plain(route)}" for route in CONSUMERS} == SOCKETS.keys()


def test_each_visitor_gets_their_answer(db):
    scene = Scene()
    for row, expected in ROUTES.items():
        found = tuple(scene.status(role, *row.split()) for role in EVERY_ROLE)
        expected += (expected[-1],) * (len(EVERY_ROLE) - len(expected))
        if "sign in" not in expected:
            found = tuple(302 if status == "sign in" else status for status in found)
        assert found == expected, row


def test_a_token_gets_its_players_answer_on_the_api_and_nowhere_else(db):
    scene = Scene()
    for row, expected in ROUTES.items():
        method, route = row.split()
        if not route.startswith("/api/") or route in NOT_OPERATIONS:
            found = scene.status("guest", method, route, scene.tokens["staff"])
            assert found in (expected[0], "sign in" if expected[0] == 302 else None), row
            continue
        # The cookie is always someone else's, and counts for nothing.
        for role, status in zip(EVERY_ROLE[1:], expected[1:], strict=False):
            status = 401 if role == "banned" else 403 if NOT_WITH_A_TOKEN.match(row) else status
            cookie = "other" if role == "owner" else "owner"
            assert scene.status(cookie, method, route, scene.tokens[role]) == status, (row, role)
    assert scene.status("guest", "GET", "/admin/", scene.tokens["staff"]) == "sign in"


def test_a_game_whose_terms_say_nothing_is_its_players_alone_on_every_route(db):
    scene = Scene()
    unknown = Mode(kind="unheard_of", label="Unheard of")
    game = create_game(as_visitor(scene.users["owner"]), unknown, Layout.objects.numbered(1))
    scene.values["game_id"] = do(Play.load(game), "1a", "resign").game.pk
    rows = [row for row in ROUTES if "games/<game_id>" in row]
    assert len(rows) > 10
    for row in rows:
        found = {role: scene.status(role, *row.split()) for role in ROLES}
        assert found.pop("owner") != 404, row
        assert set(found.values()) == {404}, row


def test_a_clubs_game_is_its_members_alone_on_every_route(db):
    scene = Scene()
    for row in (row for row in ROUTES if "games/<game_id>" in row):
        if row.rpartition("/")[2] in scene.exercises:
            continue
        scene.values["game_id"] = scene.event_game_id
        found = {role: scene.status(role, *row.split()) for role in EVERY_ROLE}
        assert {found.pop("member"), found.pop("organiser")} <= {200, 302, 409}, row
        assert set(found.values()) == {404}, row
        scene.values["game_id"] = scene.unplayed_game_id
        assert scene.status("member", *row.split()) == ROUTES[row][2], row  # as for a daily


def test_a_shared_game_is_its_seats_alone_on_every_route(db):
    scene = Scene()
    scene.values["game_id"] = scene.shared_game_id
    for row in (row for row in ROUTES if "games/<game_id>" in row):
        if row.rpartition("/")[2] not in scene.exercises:
            found = {role: scene.status(role, *row.split()) for role in EVERY_ROLE}
            assert found.pop("owner") == found.pop("other") == ROUTES[row][1], row
            assert set(found.values()) == {404}, row


def test_every_admin_route_is_for_staff_alone(db):
    scene = Scene()
    admin = [route for route in routes() if route.startswith("/admin/")]
    assert len(admin) > 40
    for route in set(admin) - {"/admin/logout/"}:
        for role in set(EVERY_ROLE) - {"staff"}:
            assert scene.status(role, "GET", route) in ("sign in", 403), (role, route)
    assert scene.status("staff", "GET", "/admin/") == 200


def test_each_visitor_gets_their_socket_and_no_other_origin_gets_any(server):
    scene = Scene()

    def is_let_in(role, route, origin=None):
        try:
            return bool(
                Socket(server, scene.path(route), key=scene.keys[role], origin=origin).receive()
            )
        except InvalidStatus:
            return False

    def let_in(route):
        return {role for role in EVERY_ROLE if is_let_in(role, route)}

    for route, expected in SOCKETS.items():
        assert let_in(route) == expected, route
        assert not is_let_in("owner", route, origin="http://127.0.0.1:1")
        # A token plays no contest, and takes no seat.
        is_play = route in ("/ws/v1/games/<game_id>/", "/ws/v1/tables/<table_id>/")
        if not is_play:
            assert Socket(server, scene.path(route), token=scene.tokens["owner"]).receive()
        for role, status in [("banned", "401"), *[("owner", "403")] * is_play]:
            with pytest.raises(InvalidStatus, match=status):
                Socket(server, scene.path(route), key=scene.keys["owner"], token=scene.tokens[role])
    scene.values["game_id"] = scene.event_game_id
    assert let_in("/ws/v1/games/<game_id>/") == {"organiser"}
    assert let_in("/ws/v1/games/<game_id>/watch/") == {"organiser", "member"}
    scene.values["game_id"] = scene.shared_game_id
    assert let_in("/ws/v1/games/<game_id>/") == let_in("/ws/v1/games/<game_id>/watch/")
    assert let_in("/ws/v1/games/<game_id>/") == {"owner", "other"}


def test_a_form_from_another_port_is_refused(db):
    client = Client(enforce_csrf_checks=True)
    token = client.get("/api/v1/me").cookies["csrftoken"].value
    for origin, status in [("http://testserver:8080", 403), ("http://testserver", 302)]:
        reply = client.post(
            "/games/new/", {"deal": 1}, headers={"Origin": origin, "X-CSRFToken": token}
        )
        assert reply.status_code == status


def test_no_page_strands_a_visitor_who_arrives_by_get(db):
    scene = Scene()
    for route in (
        row.split()[1] for row in ROUTES if row.startswith("POST") and "/api/" not in row
    ):
        role = "member" if route.startswith((CLUB, EVENT)) else "other"
        reply = client_of(scene.users[role]).get(scene.path(route), follow=True)
        assert (reply.status_code, bool(reply.redirect_chain)) == (200, True), route


@pytest.mark.parametrize(("method", "path"), [("GET", "/admin/logout/"), ("POST", "/help/")])
def test_a_wrong_method_gets_a_page_with_a_way_on(root, method, path):
    reply = client_of(root).generic(method, path)
    assert (
        reply.status_code,
        'class="button primary" href="/"' in reply.text,
        "Allow" in reply,
    ) == (405, True, True)
