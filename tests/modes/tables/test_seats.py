"""Making a table, coming and going, and the next deal."""

import pytest
from django.test import Client

from accounts import inbox, relations
from games.models import Game
from games.moderation.audit import fault_in
from games.play import cleaning
from games.play.selectors import find_game
from modes.tables import seats
from modes.tables.models import Table
from tests.factories import (
    as_visitor,
    attempt,
    casual,
    client_of,
    do,
    do_game_jobs,
    make_daily,
    make_race,
    make_user,
    post,
)
from tests.modes.tables.steps import go_away, make_table, move, win_together

pytestmark = pytest.mark.django_db


def ask(who, table, action, **body):
    client = who if isinstance(who, Client) else client_of(who)
    return post(client, f"tables/{table.pk}/{action}", body)


def state_of(table, user):
    return client_of(user).get(f"/api/v1/tables/{table.pk}").json()


def names(state):
    return {seat["seat"]: seat["name"] for seat in state["seats"]}


def opens(user, game_id):
    return client_of(user).get(f"/api/v1/games/{game_id}").status_code == 200


def test_two_guests_share_a_private_untimed_game(client, ada):
    reply = post(client, "tables", {"deal": 617, "turns": "alternate"})
    made, friend = reply.json(), Client()
    assert (reply.status_code, made["you"], made["turn"], made["turns"]) == (201, 1, 1, "alternate")
    assert friend.get(f"/api/v1/games/{made['game']}").status_code == 404
    joined = post(friend, f"tables/{made['id']}/name", {"name": "Sam"}).json()
    assert (joined["you"], names(joined)) == (2, {1: "Guest 1", 2: "Guest Sam"})
    assert post(friend, f"tables/{made['id']}/join").json() == joined
    game = friend.get(f"/api/v1/games/{made['game']}").json()
    terms = ("kind", "deal", "ranked", "relaxed", "help_allowed", "undo_allowed", "pause_allowed")
    assert [game[name] for name in terms] == ["shared", 617, False, True, True, True, False]
    assert not opens(ada, made["game"])
    taken = post(client, f"tables/{made['id']}/name", {"name": "sam"})
    assert taken.json()["reason"] == "name_at_the_table"


@pytest.mark.parametrize(
    "body",
    [
        {"turns": "never"},
        {"deal": 0},
        {"deal": 1, "difficulty": "easy"},
        {"variant": "99x9"},
        {"from_game": "x", "variant": "8x4"},
        {"daily": "today"},
        {"text": "#1"},
    ],
)
def test_a_bad_request_makes_no_table(client, body):
    assert post(client, "tables", body).status_code == 400
    assert not Game.objects.exists()


def test_a_fifth_waits_for_a_seat_and_gets_a_number_of_their_own(ada, ben):
    table, fifth = make_table(ada, ben, make_user("cy"), make_user("di")), make_user("ed")
    assert ask(fifth, table, "join").json()["code"] == "table_full"
    ask(ben, table, "leave")
    seats = ask(fifth, table, "join").json()["seats"]
    assert [(seat["seat"], seat["colour"]) for seat in seats] == [(1, 1), (3, 3), (4, 4), (5, 2)]
    assert ask(ben, table, "join").status_code == 409


def test_a_table_takes_only_so_many_different_people(ada, ben, monkeypatch):
    monkeypatch.setattr(seats, "MOST_VISITORS", 2)
    table = make_table(ada, ben)
    ask(ben, table, "leave")
    assert ask(make_user("cy"), table, "join").json()["reason"] == "too_many_visitors"
    assert ask(ben, table, "join").json()["you"] == 2


def test_the_next_to_have_come_hosts_until_the_host_is_back(ada, ben):
    table = make_table(ada, ben, turns="coach")
    assert ask(ben, table, "turns", turns="free").json()["reason"] == "only_the_host"
    left = ask(ada, table, "leave").json()
    assert (left["you"], left["host"], left["turn"]) == (None, 2, 2)
    assert not opens(ada, table.game_id)
    assert ask(ada, table, "join").json()["host"] == 1
    assert ask(ada, table, "turns", turns="free").json()["turn"] is None


def test_only_the_host_removes_and_it_is_for_good(ada, ben):
    table = make_table(ada, ben)
    assert [ask(ben, table, "remove", seat=1).status_code] == [409]
    assert [ask(ada, table, "remove", seat=seat).status_code for seat in (1, 3, 2)] == [
        409,
        409,
        200,
    ]
    assert ask(ben, table, "join").json()["reason"] == "kept_from_table"
    assert not opens(ben, table.game_id)


@pytest.mark.parametrize(("blocker", "blocked", "goes"), [(0, 1, 1), (1, 0, 1), (2, 1, 2)])
def test_a_block_parts_two_players_and_only_a_host_stays_by_it(blocker, blocked, goes):
    users = [make_user(name) for name in ("ada", "ben", "cy")]
    table = make_table(*users)
    relations.block(users[blocker], users[blocked])
    assert set(names(state_of(table, users[0]))) == {1, 2, 3} - {goes + 1}
    reason = "blocking_someone_seated" if goes == blocker else "kept_from_table"
    assert ask(users[goes], table, "join").json()["reason"] == reason
    relations.unblock(users[blocker], users[blocked])
    assert ask(users[goes], table, "join").status_code == 200


def test_a_banned_players_seat_is_free_and_stays_so(ada, ben):
    table = make_table(ada, ben, make_user("cy"), make_user("di"))
    type(ada).objects.filter(pk=ada.pk).update(is_active=False)
    assert ask(make_user("ed"), table, "join").json()["host"] == 2
    ada.save()
    assert list(names(state_of(table, ben))) == [2, 3, 4, 5]


def test_a_deleted_hosts_table_goes_on_and_one_that_was_theirs_alone_goes(ada, ben):
    table, _ = make_table(ada, ben, turns="alternate"), make_table(ada)
    move(table, 1, "1a")
    move(table, 2, "2b")
    ada.delete()
    state = state_of(table, ben)
    assert (names(state), state["host"], state["turn"]) == ({2: "ben"}, 2, 2)
    assert (Table.objects.get(), Game.objects.get()) == (table, table.game)
    ben.delete()
    assert not Game.objects.exists()


def sign_in(client, user):
    user.set_password("a long password")
    user.save()
    client.post("/accounts/login/", {"login": user.username, "password": "a long password"})


def test_a_guests_seat_follows_them_into_an_account(client, ada, ben):
    table = make_table(ada)
    ask(client, table, "name", name="Sam")
    sign_in(client, ben)
    assert names(state_of(table, ben)) == {1: "ada", 2: "ben"}


@pytest.mark.parametrize("cause", ["seated", "blocked", "removed", "removed as a guest"])
def test_signing_in_gives_no_second_seat_and_no_way_back_in(client, ada, ben, cause):
    table = make_table(ada, *[ben] * (cause in ("seated", "removed")))
    ask(client, table, "join")
    if cause == "blocked":
        relations.block(ada, ben)
    elif cause.startswith("removed"):
        ask(ada, table, "remove", seat=2)
    sign_in(client, ben)
    ask(client, table, "join")
    assert list(names(state_of(table, ada)).values()) == ["ada", *["ben"] * (cause == "seated")]


def test_a_table_waits_for_ever(client, set_time):
    set_time("2026-01-01")
    made = post(client, "tables").json()
    set_time("2027-01-01")
    cleaning.clean_up()
    assert Table.objects.get().game_id == made["game"]


def test_a_win_is_of_all_who_are_seated_and_of_nobodys_own_figures(ada, ben):
    gone, late = make_user("cy"), make_user("di")
    table = make_table(ada, ben, gone)
    ask(gone, table, "leave")
    go_away(ben)
    game = win_together(table).game
    ask(late, table, "join")
    ask(ada, table, "remove", seat=2)
    assert [seat.player for seat in game.table_deal.finishers.all()] == [ada, ben]
    assert [opens(user, game.pk) for user in (ada, ben, gone)] == [True, True, False]
    told = [(notice.text, notice.url) for notice in inbox.notices_of(ben.pk)]
    assert told == [("Your shared table won its deal.", game.get_absolute_url())]
    client = client_of(ada)
    assert client.get("/api/v1/me/statistics").json()["won"] == 0
    assert client.get("/api/v1/me/sequence").json()["won"] == 0


def test_the_history_says_who_did_what_also_once_it_is_packed(ada, ben):
    game = win_together(make_table(ada, ben)).game
    path = f"/api/v1/games/{game.pk}/history"
    before = client_of(ben).get(path).json()
    assert [command["seat"] for command in before["commands"][:3]] == [1, 2, 1]
    do_game_jobs()
    assert find_game(game.pk).packed_length == len(before["commands"])
    assert client_of(ben).get(path).json() == before
    assert fault_in(find_game(game.pk)) is None
    solo = do(casual(ada), "1a").game
    assert (
        client_of(ada).get(f"/api/v1/games/{solo.pk}/history").json()["commands"][0]["seat"] is None
    )


def test_the_next_deal_follows_an_ending_once_however_many_ask(ada, ben):
    made = post(client_of(ada), "tables", {"variant": "8x2", "difficulty": "easy"}).json()
    table = Table.objects.get()
    ask(ben, table, "join")
    assert ask(ben, table, "next").json()["reason"] == "deal_not_over"
    move(table, 1, "resign")
    assert ask(make_user("cy"), table, "next").json()["reason"] == "not_seated"
    first, second = (ask(user, table, "next").json() for user in (ben, ada))
    assert made["game"] != first["game"] == second["game"]
    assert (names(second), find_game(first["game"]).layout.variant) == ({1: "ada", 2: "ben"}, "8x2")
    move(table, 1, "1a")
    assert ask(ben, table, "next").status_code == 409
    assert client_of(ben).post(f"/tables/{table.pk}/next/").url == table.get_absolute_url()


def test_a_casual_games_position_is_carried_over_and_the_game_left_as_it_was(ada):
    source, client = do(casual(ada), "1a", "2b", "undo", "3b").game, client_of(ada)
    before = client.get(f"/api/v1/games/{source.pk}").json()
    made = post(client, "tables", {"from_game": source.pk}).json()
    shared = client.get(f"/api/v1/games/{made['game']}").json()
    same = ("columns", "cells", "moves", "deal", "can_undo")
    assert [shared[name] for name in same] == [before[name] for name in same]
    assert client.get(f"/api/v1/games/{source.pk}").json()["seq"] == before["seq"]


def test_no_table_begins_from_a_contest_or_from_anothers_game(ada, ben):
    client, daily = client_of(ada), make_daily()
    running = do(attempt(ada, daily), "1a")
    refused = [running.game, make_race(ada, ben)[1][0].game, do(casual(ben), "1a").game]
    refused.append(do(casual(ada), "resign").game)
    for game in refused:
        assert (
            post(client, "tables", {"from_game": game.pk}).json()["reason"] == "not_a_casual_game"
        )
    do(running, "resign")
    practice = post(client, "games", {"from_game": running.game.pk}).json()["id"]
    assert client.post("/tables/new/", {"from_game": practice}).status_code == 409
    assert not Table.objects.exists()


def test_a_host_who_is_away_hears_once_that_someone_has_come(client, ada, ben):
    table = make_table(ada)
    seats.join(as_visitor(ben), table.pk)
    assert not inbox.notices_of(ada.pk)
    go_away(ada)
    ask(client, table, "name", name="Sam")
    ask(Client(), table, "join")
    told = [(notice.text, notice.url) for notice in inbox.notices_of(ada.pk)]
    assert told == [("Guest Sam has come to your table.", table.get_absolute_url())]
