"""How a site is asked things before and after an upgrade, in every format."""

import io
import json
from functools import cache
from zipfile import ZipFile

from django.test import Client

SECRET_KEY = "the key of the released site"
PASSWORD = "four free cells"
ASKED_AT = "2030-05-03 12:00:00+00:00"
DATES = ["2030-05-01", "2030-05-02", "2030-05-03", "2030-05-04"]


def client_with(session_key):
    """A browser that was last on the released site, so its cookie has the name that it had then."""
    client = Client(SERVER_NAME="localhost")
    client.cookies["sessionid"] = session_key
    return client


_lasting_client_with = cache(client_with)


def clients_of(cast):
    """Each visitor's browser. It is the same one each time, since a site may renew its cookie."""
    return {name: _lasting_client_with(key) for name, key in cast["sessions"].items()}


def ask(client, path):
    """The status, and the body if programs read it. Pages may be redrawn and errors reworded."""
    reply = client.get(path)
    if not path.startswith("/api/"):
        return {"status": reply.status_code, "location": reply.get("Location")}
    if reply.status_code >= 400:
        return {"status": reply.status_code, "code": reply.json()["code"]}
    is_json = "json" in reply["Content-Type"]
    return {"status": reply.status_code, "body": reply.json() if is_json else reply.text}


def preferences(client):
    return client.patch("/api/v1/me/preferences", {}, content_type="application/json").json()


def download(client):
    """The files of a player's data, by their names without the ending, and the games by id."""
    archive = ZipFile(io.BytesIO(client.post("/accounts/data/").getvalue()))
    files = {
        name.removesuffix(".jsonl"): list(map(json.loads, archive.read(name).splitlines()))
        for name in archive.namelist()
        if name.endswith(".jsonl")
    }
    account = json.loads(archive.read("account.json"))
    return {**files, "account": account, "games": {game["id"]: game for game in files["games"]}}


def name_after_signing_in(login, password=PASSWORD):
    client = client_with("")
    client.post("/accounts/login/", {"login": login, "password": password})
    return client.get("/api/v1/me").json()["username"]
