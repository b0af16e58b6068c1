import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client
from django.utils import timezone

from accounts.signing_in.marks import COOKIE, mark_of
from games.models import Game, Layout, Result
from games.moderation.audit import fault_in
from games.play.loaded import MAX_COMMANDS
from games.play.unfinished import last_played
from profiles.statistics import summarise
from tests.factories import as_visitor, casual, client_of, do_game_jobs, post, win
from tests.reference import solution
from tests.sockets import GameSocket, Player


def commands(*words):
    typed = [
        {"type": word} if len(word) > 3 and word.isalpha() else {"move": word} for word in words
    ]
    return [{"type": "move", **command, "at_ms": 1000 * at} for at, command in enumerate(typed, 1)]


def send(client, *words, **fields):
    body = {"key": "k", "deal": 1, "commands": commands(*words)}
    return post(client, "offline-games", body | fields)


def test_a_win_is_stored_once_unranked_and_with_its_own_times(ada):
    client = client_of(ada)
    first, again = send(client, *solution(1), variant="8x4"), send(client, "1a")

    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    state = first.json()
    assert (state["status"], state["kind"], state["deal"]) == ("won", "casual", 1)
    assert (state["ranked"], state["unranked_reason"]) == (False, "offline")
    assert 0 < state["elapsed_ms"] < 1000 * len(solution(1))
    assert not Result.objects.get().on_boards
    do_game_jobs()
    assert fault_in(Game.objects.get()) is None
    assert not Game.objects.get().is_a_challenge


def test_it_counts_as_played_and_won_but_never_as_a_best_time(ada):
    win(casual(ada), seconds=900)
    send(client_of(ada), *solution(1))
    totals = summarise(Game.objects.all())["totals"]
    assert (totals["played"], totals["won"]) == (2, 2)
    assert totals["best_ms"] == totals["median_ms"] == 900_000


@pytest.mark.parametrize(
    ("fields", "code", "said"),
    [
        ({"commands": commands("1a", "2a")}, "illegal_move", "Command 2 is refused"),
        ({"commands": commands("resign", "1a")}, "not_allowed", "This game is over."),
        ({"commands": commands("1z")}, "bad_message", "Command 1"),
        ({"commands": [{"type": "move", "at_ms": 0}]}, "bad_message", "Command 1"),
        ({"commands": commands("1a", "2b")[::-1]}, "bad_request", "Command 2 is dated before"),
        ({"commands": commands("expire")}, "bad_request", "commands.0.type"),
        ({"commands": [{"type": "pause", "at_ms": 10**30}]}, "bad_request", "commands.0.at_ms"),
        ({"commands": commands("1a") * (MAX_COMMANDS + 3)}, "bad_request", "at most 20002"),
        ({"deal": 0}, "bad_deal", "1"),
        ({"variant": "8x9"}, "bad_variant", "variant"),
        ({"key": ""}, "bad_request", "key"),
        ({"key": "\0"}, "bad_request", "key"),
        ({"player": "someone-else"}, "not_allowed", "another account"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(ada, fields, code, said):
    error = send(client_of(ada), **fields).json()
    assert (error["code"], said in error["message"]) == (code, True), error
    assert not Game.objects.exists()
    assert not Layout.objects.exists()


def test_the_limit_on_commands_is_that_of_any_game(ada):
    words = ["1a", *["ab", "ba"] * (MAX_COMMANDS // 2)]
    assert "20,000 commands at most" in send(client_of(ada), *words).json()["message"]
    assert send(client_of(ada), *words[:-1], "resign").json()["status"] == "resigned"


def test_a_key_is_one_players_own_and_follows_a_guest_into_an_account(ada, ben):
    guest = Client()
    ids = [send(client, "1a").json()["id"] for client in (client_of(ada), guest, client_of(ben))]
    only_the_guests = send(guest, "1a", key="other").json()["id"]
    assert len(set(ids)) == 3
    assert send(guest).json()["id"] == ids[1]

    guest.force_login(ada)

    assert ada.games.count() == 3
    assert send(guest).json()["id"] == ids[0]
    assert send(guest, key="other").json()["id"] == only_the_guests


def test_a_game_goes_only_to_the_account_that_played_it(ada, ben):
    for client in (client_of(ben), Client()):
        assert send(client, "1a", player=mark_of(ada)).status_code == 409
    assert send(client_of(ada), "1a", player=mark_of(ada)).status_code == 201


def test_the_cookie_follows_signing_in_and_out(ada):
    client = client_of(ada)
    assert client.get("/help/").cookies[COOKIE].value == mark_of(ada)
    assert COOKIE not in client.get("/help/").cookies
    assert client.post("/accounts/logout/").cookies[COOKIE]["max-age"] == 0

    expired = Client()
    expired.cookies[COOKIE] = mark_of(ada)
    for _ in range(2):  # the second time, the page is the one that all strangers share
        assert expired.get("/help/").cookies[COOKIE]["max-age"] == 0
        expired.cookies[COOKIE] = mark_of(ada)


def test_an_unfinished_game_keeps_its_dates(ada, set_time):
    set_time("2030-05-01 12:00")
    send(client_of(ada), "pause", "resume", "1a", "pause", age_ms=3_600_000)
    listed, _ = last_played(as_visitor(ada))
    assert listed.moves == 1
    assert listed.played_at == timezone.now() - dt.timedelta(seconds=3600 - 4)


def test_a_repeat_spends_no_allowance(ada, fresh_allowances):
    client = client_of(ada)
    statuses = [send(client, key=str(key)).status_code for key in [*range(31), 0]]
    assert statuses == [*[201] * 30, 429, 200]


def test_sent_many_times_at_once_it_is_stored_once_and_can_be_played_on(server, ada):
    player = Player(server, ada)
    body = {"key": "k", "deal": 1, "commands": commands("1a", *["ab", "ba"] * 2000)}
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(lambda _: player.post("offline-games", **body), range(4)))

    game = ada.games.get()
    assert {reply["id"] for reply in replies} == {game.pk}
    state = GameSocket(server, game).do("2b")
    assert (state["moves"], state["unranked_reason"]) == (4002, "offline")
