"""A race's outcomes are stored: only a void changes them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.models import Entrant
from tests.factories import admin_action, client_of, do, make_race, make_room, make_user, post, win

pytestmark = pytest.mark.django_db


@pytest.fixture
def race_of_three(set_time, ada, ben):
    set_time("2030-05-01 12:00")
    race, plays = make_race(ada, ben, make_user("cy"))
    set_time("2030-05-01 12:01")
    return race, plays


def seats(client, race):
    found = client.get(f"/api/v1/races/{race.pk}").json()["seats"]
    return [(seat["name"], seat["status"], seat["place"]) for seat in found]


def test_a_winner_who_deletes_their_account_moves_nobody_up(client, race_of_three, ada):
    race, (first, second, third) = race_of_three
    win(second, seconds=50)
    win(first, seconds=40)
    do(third, "resign")
    ada.delete()

    expected = [("A deleted player", "won", 1), ("ben", "won", 2), ("cy", "resigned", None)]
    assert seats(client, race) == expected
    page = client.get(race.get_absolute_url()).text
    assert ("A deleted player wins" in page, "0:40.0" in page, "ada" in page) == (True, True, False)
    assert "2nd of 3" in client.get("/players/ben/").text
    call_command("audit")


def test_a_racer_who_is_deleted_mid_race_holds_nothing_up(client, race_of_three, ada, ben):
    race, (_, second, third) = race_of_three
    ada.delete()
    assert client.get(race.get_absolute_url()).context["phase"] == "racing"
    win(second)
    do(third, "resign")

    page = client.get(race.get_absolute_url())
    assert (page.context["phase"], "Left" in page.text.split()) == ("over", True)
    rematch = post(client_of(ben), f"races/{race.pk}/rematch").json()
    assert [seat["name"] for seat in rematch["seats"]] == ["ben", "cy"]


def test_a_deleted_account_frees_its_seat_in_a_waiting_room(client, ada, ben):
    room = make_room(ada, ben)
    ada.delete()
    assert seats(client, room) == [("ben", None, None)]


def test_a_void_moves_the_others_up_and_a_restore_back(client, race_of_three, root, ben):
    race, plays = race_of_three
    for seconds, play in enumerate(plays, 30):
        win(play, seconds=seconds)
    ben.delete()
    for action, places in [("void", [None, 1, 2]), ("restore", [1, 2, 3])]:
        admin_action(root, "games/result", action, plays[0].game, reason="A test")
        assert [place for _, _, place in seats(client, race)] == places


def test_racers_who_win_at_once_get_a_place_each(transactional_db):
    race, plays = make_race(*(make_user(f"player{number}") for number in range(6)))

    def finish(seconds, play):
        try:
            win(play, seconds=seconds)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(finish, range(60, 0, -10), plays))
    assert [seat.place for seat in race.seats.all()] == [6, 5, 4, 3, 2, 1]


def test_the_audit_names_an_outcome_that_differs_from_its_game(race_of_three, capsys):
    win(race_of_three[1][0])
    Entrant.objects.filter(place=1).update(cards_home=51)
    with pytest.raises(CommandError, match="1 of 3"):
        call_command("audit")
    assert "the outcome's cards_home is recorded as 51" in capsys.readouterr().out


def test_the_page_says_that_a_win_was_voided(client, race_of_three, root):
    race, (first, *others) = race_of_three
    win(first)
    for play in others:
        do(play, "resign")
    admin_action(root, "games/result", "void", first.game, reason="A test")
    page = client.get(race.get_absolute_url()).text
    assert ("No win stands" in page, page.count(">voided<")) == (True, 1)
