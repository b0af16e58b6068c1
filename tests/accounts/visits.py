"""Signing up and in through the real forms."""

from games.models import Game

PASSWORD = "four free cells"


def sign_up(client, name="Marian", **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})


def sign_in(client, name="Marian", password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def who(client):
    return client.get("/api/v1/me").json()["username"]


def play_as_guest(client):
    """Returns a game that the browser has started, which signing in should bring along."""
    started = client.post("/api/v1/games", {"deal": 1}, content_type="application/json")
    return Game.objects.filter(pk=started.json()["id"])
