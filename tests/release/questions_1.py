"""What a site of format 1 is asked. It uses only public addresses."""

from django.urls import reverse

from tests.release.questions import (
    DATES,
    ask,
    clients_of,
    download,
    name_after_signing_in,
    preferences,
)

_FLAGGED_WINS = "/admin/games/flag/"


def answers(cast):
    """`cast` names the site's sessions, its games with their players, its races and its reviews."""
    clients = clients_of(cast)
    for name, client in clients.items():
        for path in _paths_for_everyone(cast):
            yield f"{name} {path}", ask(client, path)
        yield f"{name} {_FLAGGED_WINS}", _ask_for_flagged_wins(client)
        for game, player in cast["games"].items():
            yield f"{name} sees {game}", _sight_of(client, game)
            if name == player:
                for part in ("", "/history", "/export", "/standing"):
                    path = f"/api/v1/games/{game}{part}"
                    yield f"{name} {path}", ask(client, path)
        if client.get("/api/v1/me").json()["username"]:
            yield f"{name} preferences", preferences(client)
            yield f"{name} download", download(client)
    for game in cast["reviews"]:
        yield f"review {game}", ask(clients["nobody"], f"/api/v1/games/{game}/review")
    for path in _leaderboards():
        yield f"ada {path}", ask(clients["ada"], path)
    yield "ada signs in", name_after_signing_in("ada")


def _paths_for_everyone(cast):
    yield from ["/", "/live/", "/leaderboards/", "/api/v1/me"]
    yield from (f"/players/{name}/" for name in ("ada", "shy", "banned"))
    yield from (f"/daily/{date}/solution/" for date in DATES)
    for race in cast["races"]:
        yield from [f"/races/{race}/", f"/api/v1/races/{race}"]


def _ask_for_flagged_wins(client):
    """Asks at the list's present address, which is not promised, and answers with the old one."""
    now = reverse("admin:reports_case_changelist")
    answer = ask(client, now)
    return answer | {
        "location": answer["location"] and answer["location"].replace(now, _FLAGGED_WINS)
    }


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
