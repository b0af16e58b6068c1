"""What a site of format 2 is asked. It uses public addresses, and app labels for the admin."""

import hashlib
import json

from django.apps import apps
from django.contrib.auth import get_user_model
from django.test import Client
from django.urls import reverse

from tests.release.questions import (
    DATES,
    ask,
    clients_of,
    download,
    name_after_signing_in,
    preferences,
)

PLAYERS = ["ada", "ben", "cat", "shy"]
EXERCISES = ["lesson", "puzzle", "retry"]
# Sentences that are made when they are asked for, and so may be reworded.
_WORDING = {"says", "why", "reason", "text", "better_text", "purpose", "share"}
_KEYS = ["name", "email", "table", "period", "at"]  # of the entries in an account's lists
_IN_A_HISTORY = ["seq", "type", "played", "at_ms", "count", "elapsed_ms"]
_IN_A_DOWNLOAD = ["seq", "type", "move", "autoplay", "count", "played", "at_ms"]


def program_with(token):
    return Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"})


def answers(cast):
    clients = clients_of(cast) | {
        name: program_with(token) for name, token in cast["tokens"].items()
    }
    for name in PLAYERS:  # first, since opening a duel marks its notice as read
        yield f"{name} inbox", ask(clients[name], "/api/v1/me/inbox")
        yield f"{name} preferences", preferences(clients[name])
        yield f"{name} download", _download(clients[name])
    yield "ada tokens", ask(clients["ada"], "/api/v1/me/tokens")
    for name, client in clients.items():
        yield f"{name} is", ask(client, "/api/v1/me")
    for name, path in [*_routes(cast), *_pages(cast)]:
        yield f"{name} {path}", _without_wording(ask(clients[name], path))
    for game, (name, _) in cast["games"].items():
        history = clients[name].get(f"/api/v1/games/{game}/history").json()
        yield f"history {game}", _with_a_digest(history, _IN_A_HISTORY)
        yield f"nobody sees {game}", clients["nobody"].get(f"/api/v1/games/{game}").status_code
    for name in ("ada", "ben", "guest"):
        lessons = clients[name].get("/api/v1/lessons").json()["entries"]
        yield f"{name} lessons", {lesson["slug"]: lesson["done"] for lesson in lessons}
    for name in ("root", "keeper", "helper", "ada"):
        yield f"{name} as staff", _as_staff(name, clients[name])
    yield "day counts", _day_counts()
    yield "eve signs in", name_after_signing_in("eve@example.org")


def _routes(cast):
    for name, path in [*_of_games(cast), *_of_contests(cast), *_of_players()]:
        yield name, f"/api/v1/{path}"
    for path in _leaderboards(cast):
        yield "ada", f"/api/v1/leaderboards/{path}"


def _of_games(cast):
    for game, (name, kind) in cast["games"].items():
        yield name, f"games/{game}"
        if kind in EXERCISES:
            yield name, f"games/{game}/{kind}"
        elif kind in ("casual", "daily", "practice"):
            yield from ((name, f"games/{game}/{part}") for part in ("standing", "export"))
    yield from (("nobody", f"games/{game}/review") for game in cast["reviews"])
    yield from (("My bot", f"games/{cast[game]}") for game in ("paused", "streak"))


def _of_contests(cast):
    yield from ((name, f"duels/{duel}") for duel, name in cast["duels"])
    yield "cat", f"duels/{cast['seek']}"
    for name in ("ada", "guest", "nobody"):
        yield from ((name, f"races/{race}") for race in cast["races"])
    for name in ("cat", "rude"):
        yield from ((name, f"events/{event}") for event in cast["events"])
    for name in ("ada", "ben", "cat", "rude"):
        yield from [(name, "clubs"), (name, "events")]


def _of_players():
    for name in PLAYERS:
        yield from ((name, path) for path in ("me/puzzle-rating", "streaks/8x4", "streaks/8x2"))
        yield from (("nobody", f"players/{name}{part}") for part in ("", "/games"))
    yield from [("shy", "players/shy/games"), ("nobody", "players/banned"), ("ada", "players?q=e")]


def _leaderboards(cast):
    for scope in [*(f"daily/{date}" for date in DATES), "deals/1", "deals/2", "deals/3"]:
        yield from (f"{scope}?by={by}" for by in ("time", "moves"))
    for table in ("fastest", "par", "wins", "streak"):
        yield from (f"tables/{table}?period={period}" for period in ("week", "month", "all"))
    for variant in ("8x4", "8x2"):
        yield from (f"streaks/{variant}?by={by}" for by in ("current", "best"))
    yield from ["ratings", "ratings?following=true", f"ratings?club={cast['club']['id']}"]
    yield "deals/2?variant=8x2"


def _pages(cast):
    sections = "/ /accounts/ /inbox/ /games/ /daily/ /duels/ /events/ /learn/ /puzzles/ /streak/"
    for name in ("ada", "guest"):
        yield from ((name, path) for path in [*sections.split(), "/live/", "/players/ada/"])
    one_of_each = {kind: (name, game) for game, (name, kind) in reversed(cast["games"].items())}
    for name, game in one_of_each.values():
        yield from [(name, f"/games/{game}/"), (name, f"/games/{game}/replay/")]
    yield from ((name, f"/duels/{duel}/") for duel, name in cast["duels"][-12:])
    for things in ("races", "clubs", "events", "puzzles"):
        yield from (("cat", f"/{things}/{thing}/") for thing in cast[things])
    yield from (("nobody", f"/daily/{date}/") for date in ("2030-04-10", DATES[0]))
    links = [*cast["invitations"].values(), f"/clubs/join/{cast['club']['old_invite']}/"]
    yield from (("guest", link) for link in links)


def _without_wording(answer):
    if isinstance(answer, list):
        return list(map(_without_wording, answer))
    if not isinstance(answer, dict):
        return answer
    return {
        key: bool(value) if key in _WORDING and isinstance(value, str) else _without_wording(value)
        for key, value in answer.items()
    }


def _with_a_digest(game, fields):
    """Has a hash in the place of a game's commands, which would be most of the record."""
    log = [[command[field] for field in fields] for command in game["commands"]]
    digest = hashlib.sha256(json.dumps(log).encode()).hexdigest()[:16]
    return {**game, "commands": f"{len(log)} with the hash {digest}"}


def _download(client):
    files = download(client)
    games = {pk: _with_a_digest(game, _IN_A_DOWNLOAD) for pk, game in files["games"].items()}
    for value in files["account"].values():
        if isinstance(value, list):  # in whatever order the database gave them
            value.sort(
                key=lambda value: (
                    [value.get(key) for key in _KEYS] if isinstance(value, dict) else value
                )
            )
    return {**files, "games": games}


def _as_staff(name, client):
    """The permissions that they hold, to which a release may add, and the lists that they open."""
    user = get_user_model().objects.get(username=name)
    held = [] if user.is_superuser else sorted(user.get_all_permissions())
    lists = [
        "index",
        *(f"{name}_changelist" for name in ("accounts_user", "games_flag", "auth_group")),
    ]
    moved = {"games_flag_changelist": "reports_case_changelist"}
    return {
        "groups": dict.fromkeys(user.groups.values_list("name", flat=True), True),
        "permissions": dict.fromkeys(held, True),
        "opens": {
            name: client.get(reverse(f"admin:{moved.get(name, name)}")).status_code
            for name in lists
        },
    }


def _day_counts():
    """No address gives them as data."""
    days = apps.get_model("staff.Day").objects
    rows = days.values_list("date", "players", "guests", "games", "sign_ups")
    return {str(date): counts for date, *counts in rows}
