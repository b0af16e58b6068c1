"""What a site is asked before and after an upgrade. It uses only public addresses."""

import io
import json
from zipfile import ZipFile

from django.test import Client

SECRET_KEY = "the key of the released site"
PASSWORD = "four free cells"
ASKED_AT = "2030-05-03 12:00:00+00:00"
DATES = ["2030-05-01", "2030-05-02", "2030-05-03", "2030-05-04"]


def client_with(session_key):
    client = Client(SERVER_NAME="localhost")
    client.cookies["sessionid"] = session_key
    return client


def ask(client, path):
    """The status, and the body if programs read it. Pages may be redrawn and errors reworded."""
    reply = client.get(path)
    if not path.startswith("/api/"):
        return {"status": reply.status_code, "location": reply.get("Location")}
    if reply.status_code >= 400:
        return {"status": reply.status_code, "code": reply.json()["code"]}
    is_json = "json" in reply["Content-Type"]
    return {"status": reply.status_code, "body": reply.json() if is_json else reply.text}


def answers(cast):
    """`cast` names the site's sessions, its games with their players, its races and its reviews."""
    clients = {name: client_with(key) for name, key in cast["sessions"].items()}
    for name, client in clients.items():
        for path in _paths_for_everyone(cast):
            yield f"{name} {path}", ask(client, path)
        for game, player in cast["games"].items():
            yield f"{name} sees {game}", _sight_of(client, game)
            if name == player:
                for part in ("", "/history", "/export", "/standing"):
                    path = f"/api/v1/games/{game}{part}"
                    yield f"{name} {path}", ask(client, path)
        if client.get("/api/v1/me").json()["username"]:
            yield f"{name} preferences", _preferences(client)
            yield f"{name} download", _download(client)
    for game in cast["reviews"]:
        yield f"review {game}", ask(clients["nobody"], f"/api/v1/games/{game}/review")
    for path in _leaderboards():
        yield f"ada {path}", ask(clients["ada"], path)
    yield "ada signs in", _name_after_signing_in("ada")


def _paths_for_everyone(cast):
    yield from ["/", "/live/", "/leaderboards/", "/api/v1/me", "/admin/games/flag/"]
    yield from (f"/players/{name}/" for name in ("ada", "shy", "banned"))
    yield from (f"/daily/{date}/solution/" for date in DATES)
    for race in cast["races"]:
        yield from [f"/races/{race}/", f"/api/v1/races/{race}"]


def _leaderboards():
    scopes = [*(f"daily/{date}" for date in DATES), "deals/1", "deals/2"]
    for scope in scopes:
        for query in ("by=time", "by=moves", "following=true"):
            yield f"/api/v1/leaderboards/{scope}?{query}"
    for table in ("fastest", "par", "wins", "streak"):
        for period in ("week", "month", "all"):
            yield f"/api/v1/leaderboards/tables/{table}?period={period}"


def _sight_of(client, game):
    paths = [f"/api/v1/games/{game}", f"/games/{game}/replay/", f"/games/{game}/watch/"]
    return [client.get(path).status_code for path in paths]


def _preferences(client):
    return client.patch("/api/v1/me/preferences", {}, content_type="application/json").json()


def _download(client):
    reply = client.post("/accounts/data/")
    archive = ZipFile(io.BytesIO(reply.getvalue()))
    games = map(json.loads, archive.read("games.jsonl").splitlines())
    return {
        "account": json.loads(archive.read("account.json")),
        "games": {game["id"]: game for game in games},
    }


def _name_after_signing_in(name):
    client = client_with("")
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    return client.get("/api/v1/me").json()["username"]
