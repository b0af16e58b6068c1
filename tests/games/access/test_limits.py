"""Each limit, just below and just above. Those of size are with the socket and the importer."""

import time
from dataclasses import replace

import pytest
from django.core.cache import cache
from django.test import Client
from websockets.exceptions import InvalidStatus

from accounts.visitors import Visitor
from core.refusals import NotAllowed, RateLimited
from games import limits
from games.dealing.creating import create_game
from games.models import Layout
from games.modes import CASUAL
from games.play import log
from games.play.loaded import MAX_COMMANDS
from modes.races.rooms import ROOMS
from profiles.download import DOWNLOADS
from tests.factories import (
    as_visitor,
    casual,
    client_of,
    do,
    make_finishable,
    make_user,
    player_command,
    post,
    shuffle_until,
)
from tests.modes.clubs.steps import begin, make_club, make_event
from tests.servers import Site
from tests.sockets import GameSocket, command


@pytest.fixture(autouse=True)
def limits_on(settings, fresh_allowances):
    settings.ACCOUNT_RATE_LIMITS = {}


@pytest.mark.parametrize(
    "allowance",
    [limits.NEW_GAMES, limits.SEARCHES, limits.VERDICTS, ROOMS, DOWNLOADS],
    ids=lambda member: member.name,
)
def test_an_allowance_holds_for_a_player_and_for_an_address(allowance):
    for count, visitor in [
        (
            allowance.per_player,
            lambda index: Visitor(user_id=1, address=f"10.0.{index // 256}.{index % 256}"),
        ),
        (
            allowance.per_address,
            lambda index: Visitor(user_id=index + 2, address=f"2001:db8::{index:x}"),
        ),
    ]:
        for index in range(count):
            allowance.spend(visitor(index))
        with pytest.raises(RateLimited, match=allowance.name):
            allowance.spend(visitor(count))


def test_too_many_new_games_get_a_429(ada):
    client = client_of(ada)
    statuses = [post(client, "games", {"deal": 1}).status_code for _ in range(31)]
    assert statuses == [201] * 30 + [429]


def test_commands_come_in_a_burst_of_300_and_then_50_a_second(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    bucket = limits.MessageBucket()
    for seconds, allowed in [(0, 300), (1, 50), (3600, 300)]:
        now[0] += seconds
        assert [bucket.take() for _ in range(allowed + 1)] == [True] * allowed + [False]


def test_a_real_socket_is_slowed_and_a_refused_hint_costs_no_rank(transactional_db, ada):
    no_refill = {"core.limits.WINDOW_SECONDS": 3600, "games.limits.MessageBucket.RATE": 0}
    with Site(no_refill, FREECELL_RATE_LIMITS="on") as site:
        socket = GameSocket(site, casual(ada).game)
        for _ in range(301):
            socket.send(command("undo", 1))
        codes = [socket.receive()["code"] for _ in range(301)]
        assert codes == ["not_allowed"] * 300 + ["rate_limited"]

        hints = [GameSocket(site, casual_unlimited(ada)).do("hint") for _ in range(61)]
        assert [reply["type"] for reply in hints] == ["state"] * 60 + ["error"]
        assert (hints[-1]["code"], hints[-1]["state"]["ranked"]) == ("rate_limited", True)


def casual_unlimited(user):
    return create_game(as_visitor(user), CASUAL, Layout.objects.numbered(1))


@pytest.mark.parametrize("ending", ["finish", "resign"])
def test_after_20000_commands_a_game_can_only_end(ada, ending):
    play, writes = make_finishable(casual(ada)), []
    while play.history.seq < MAX_COMMANDS - 1:
        writes.append(play.judge_at(player_command("hint"), play.history.at_ms))
        play.accept(writes[-1])
    log.append(writes)
    do(play, "hint")
    with pytest.raises(NotAllowed, match="20,000 commands"):
        do(play, "undo")
    assert do(play, ending).history.status == "won"


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/"])
def test_signing_in_is_limited_also_for_the_admin(root, door):
    root.set_password("right")
    root.save()

    def is_let_in(password):
        client = Client()
        fields = {"login": "root", "username": "root", "password": password}
        form = client.post(door, fields)
        if form.get("Location", "").startswith("/accounts/login/"):
            client.post(form.url, fields)
        return client.get("/admin/").status_code == 200

    for wrong_tries, outcome in [(4, True), (5, False)]:
        assert not any(is_let_in("wrong") for _ in range(wrong_tries))
        assert is_let_in("right") is outcome
        cache.clear()


def test_long_games_are_counted_by_the_command_and_short_ones_are_free(ada, monkeypatch):
    monkeypatch.setattr(limits, "LOG_COMMANDS", replace(limits.LOG_COMMANDS, per_address=3500))
    long, short = (shuffle_until(casual(ada), count).game for count in (1000, 400))
    doors = [f"/api/v1/games/{{}}{suffix}" for suffix in ("", "/history", "/export")] + [
        "/games/{}/replay/"
    ]
    assert [Client().get(door.format(long.pk)).status_code for door in doors] == [
        200,
        200,
        200,
        429,
    ]
    assert {Client().get(door.format(short.pk)).status_code for door in doors} == {200}

    monkeypatch.setattr(
        limits, "OWN_LOG_COMMANDS", replace(limits.OWN_LOG_COMMANDS, per_player=1500)
    )
    own = [client_of(ada).get(long.get_absolute_url()) for _ in range(2)]
    assert [(reply.status_code, reply.get("Retry-After")) for reply in own] == [
        (200, None),
        (429, "60"),
    ]
    page = client_of(ada).get("/games/").text
    assert ("400 moves" in page, "1,000 moves" in page, long.pk in page) == (True, False, True)
    for moves, status in [(100, 201), (1000, 429)]:
        text = "#1\n1a" + " ab ba" * (moves // 2)
        assert post(Client(), "games", {"text": text}).status_code == status


def test_a_whole_club_at_one_address_starts_a_round_and_the_puzzle_of_the_day(ada, monkeypatch):
    monkeypatch.setitem(vars(limits.NEW_GAMES), "per_address", 2)
    members = [make_user(f"member{number}") for number in range(3)]
    event = make_event(make_club(ada, *members))
    for body in ({"event": event.pk, "round": 1}, {"puzzle": "daily"}):
        assert [post(client_of(user), "games", body).status_code for user in members] == [201] * 3
    assert [post(client_of(user), "games").status_code for user in members] == [201, 201, 429]


def test_and_each_of_them_gets_a_socket_for_it(transactional_db, ada):
    members = [make_user(f"member{number}") for number in range(3)]
    event = make_event(make_club(ada, *members))
    with Site({"core.realtime.limits.MOST_SOCKETS": 1}, FREECELL_RATE_LIMITS="on") as site:
        tables = [GameSocket(site, begin(user, event).game) for user in members]
        assert [table.do("1a")["moves"] for table in tables] == [1] * 3
        GameSocket(site, casual(ada).game)
        with pytest.raises(InvalidStatus, match="429"):
            GameSocket(site, casual(ada).game)
