"""Signing up and in through the real forms."""

PASSWORD = "four free cells"


def sign_up(client, name="Marian", **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})


def sign_in(client, name="Marian", password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def who(client):
    return client.get("/api/v1/me").json()["username"]
