"""A table from outside: its invitation, its players' lists and profiles, its replay, the admin."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts.models import User
from games.models import Result
from modes.tables import list_views, seats
from modes.tables.listing import tables_waiting
from modes.tables.models import Seat
from tests.factories import as_visitor, casual, client_of, do, make_daily, make_user, post
from tests.modes.tables.steps import go_away, make_table, move, win_quickly

pytestmark = pytest.mark.django_db


def words(client, path, start="<main", end="</main>"):
    html = client.get(path).text.partition(start)[2].partition(end)[0]
    return " ".join(strip_tags(html).split())


def tables_on(client, path):
    return re.findall(r'href="/tables/(\w{12})/"', client.get(path).text)


def replays_on(client, path):
    return re.findall(r'href="/games/(\w+)/replay/"', client.get(path).text)


def test_an_invitation_says_who_is_there_and_whether_there_is_a_seat(ada, ben, client):
    table = make_table(ada, ben, turns="coach")
    path = table.get_absolute_url()
    go_away(ben)
    assert "ada moves the cards, and you point the way. ada Here now ben Away" in words(
        client, path
    )
    assert "Your name Sit down" in words(client, path)
    assert client.get(path).text.count(f"/accounts/login/?next={path}") == 2
    assert table.seats.count() == 2

    for name in ("cy", "di"):
        seats.join(as_visitor(make_user(name)), table.pk)
    assert "This table is full" in words(client, path)
    assert "Sit down" not in words(client, path)
    seats.remove(as_visitor(ada), table.pk, 2)
    assert "closed to you. Start a table of your own" in words(client_of(ben), path)
    seats.leave(as_visitor(ada), table.pk)
    assert re.search("Come back.*Your seat Sit down", words(client_of(ada), path))
    table.seats.update(status=Seat.Status.LEFT)
    assert "Everyone has left" in words(client, path)


def test_the_home_page_says_whose_turn_it_is_and_who_is_there(ada, ben):
    make_daily()
    table = make_table(ada, ben, turns="alternate")
    assert "With ben ben is there Your turn" in words(client_of(ada), "/")
    go_away(ben)
    move(table, 1, "1a")
    assert "With ben Carry on when you like" in words(client_of(ada), "/")
    assert "With ada ada is there Your turn" in words(client_of(ben), "/")
    move(table, 2, "undo")
    assert "With ben Your turn" in words(client_of(ada), "/")
    User.objects.filter(pk=ben.pk).update(is_active=False)
    assert "Nobody else has a seat" in words(client_of(ada), "/")


def test_the_home_page_has_only_the_latest_table_that_nobody_has_joined(ada):
    for deal in (1, 2):
        make_table(ada, deal=deal)
    assert re.findall(r"Your table for deal (\d)", words(client_of(ada), "/")) == ["2"]


def test_a_table_with_nothing_to_finish_leaves_the_home_page_until_someone_comes(
    ada, ben, set_time
):
    set_time("2030-05-01 12:00")
    begun, ended, _unused = make_table(ada, ben), make_table(ada, ben), make_table(ada)
    move(ended, 1, "resign")
    assert len(tables_waiting(as_visitor(ada))) == 3
    set_time("2030-05-04 12:01")
    make_daily()
    assert tables_on(client_of(ada), "/") == [begun.pk]
    assert len(tables_on(client_of(ada), "/tables/")) == 3
    seats.join(as_visitor(make_user("cy")), ended.pk)
    assert tables_on(client_of(ada), "/") == [ended.pk, begun.pk]


def test_having_no_table_costs_one_query(ada, ben, django_assert_num_queries):
    make_table(ben)
    with django_assert_num_queries(1):
        assert tables_waiting(as_visitor(ada)) == []


def test_a_guest_pages_through_their_tables_and_gives_up_a_seat(ada, client, monkeypatch):
    monkeypatch.setattr(list_views, "PAGE_SIZE", 1)
    make_daily()
    older, newer = make_table(ada), make_table(ada)
    for table in (older, newer):
        post(client, f"tables/{table.pk}/name", {"name": "Sam"})
    assert "With Guest Sam" in words(client_of(ada), "/tables/")
    assert tables_on(client, "/") == [newer.pk, older.pk]
    assert tables_on(client, "/tables/?page=2") == [older.pk]
    assert tables_on(Client(), "/tables/") == []
    for is_news in (True, False):
        page = client.post(f"/tables/{newer.pk}/leave/", follow=True).text
        assert ("You have given up your seat." in page) == is_news
    assert tables_on(client, "/") == [older.pk]


def test_a_win_is_counted_on_each_profile_and_listed_only_for_its_owner(ada, ben, client):
    def count(name, asker=client):
        return asker.get(f"/api/v1/players/{name}").json()["won_together"]

    table = make_table(ada, ben, left := make_user("left"))
    seats.leave(as_visitor(left), table.pk)
    post(guest := Client(), f"tables/{table.pk}/join")
    game = win_quickly(table)
    assert replays_on(guest, "/tables/won/") == [game.pk]
    guest.force_login(ada)  # who now has two of its seats
    move(make_table(ada, ben), 1, "resign")
    Result.objects.filter(game=win_quickly(make_table(ada, ben))).update(voided=True)

    assert [count(name) for name in ("ada", "ben", "left")] == [1, 1, 0]
    assert client_of(ada).get("/api/v1/me/statistics").json()["won"] == 0
    assert replays_on(client_of(ada), "/players/ada/") == [game.pk]
    assert "With ben Deal 1" in words(client_of(ada), "/players/ada/")
    seen = words(client, "/players/ada/")
    assert "Won together1" in seen
    assert not re.search("ben|Replay|no games", seen)
    User.objects.filter(pk=ada.pk).update(shows_casual_games=False)
    assert (count("ada"), count("ada", client_of(ada))) == (0, 1)


def test_the_replay_names_whoever_played_and_leads_only_the_seated_back(ada, ben):
    gone, banned = make_user("gone"), make_user("banned")
    table = make_table(ada, ben, gone, banned)
    for seat in (3, 4):
        move(table, seat, "1a", "undo")
    gone.delete()
    User.objects.filter(pk=banned.pk).update(is_active=False)
    path = f"/games/{table.game_id}/replay/"
    assert "Play on" in words(client_of(ben), path, "<aside", "</aside>")
    move(table, 1, "resign")
    seats.leave(as_visitor(ben), table.pk)
    seats.join(as_visitor(make_user("late")), table.pk)

    labels = client_of(ben).get(path).context["config"]["seats"]
    names = ["ada", "ben", "A deleted player", "A banned player"]
    assert [labels[number]["name"] for number in labels] == names
    assert words(client_of(ben), path, "</h1>", "</header>") == " ".join(names)
    assert tables_on(client_of(ada), path) == [table.pk]


def test_only_a_casual_game_offers_to_ask_a_friend(ada):
    game = do(casual(ada), "1a").game
    assert f'name="from_game" value="{game.pk}"' in client_of(ada).get(f"/games/{game.pk}/").text
    for path in (make_table(ada).get_absolute_url(), "/offline/"):
        assert "Ask a friend" not in client_of(ada).get(path).text


def test_staff_see_a_tables_seats_and_no_guest_in_its_game(ada, ben, root):
    table, staff = make_table(ada, ben), client_of(root)
    seats.leave(as_visitor(ben), table.pk)
    assert table.pk in staff.get("/admin/tables/table/", {"q": "BEN"}).text
    page = staff.get(f"/admin/tables/table/{table.pk}/change/").text
    assert "2. ben (left)" in page
    assert f"/admin/games/game/{table.game_id}/replay/" in page
    assert "a shared table" in staff.get("/admin/games/game/").text
    assert staff.post(f"/admin/tables/table/{table.pk}/change/").status_code == 403
