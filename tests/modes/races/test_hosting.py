"""Guests' names, what a host may do, and how a room shows its result."""

import pytest
from django.test import Client

from accounts import relations
from games.models import Game
from games.play.loaded import Play
from modes.races import rooms
from modes.races.models import Race
from tests.factories import (
    as_visitor,
    begin_now,
    casual,
    client_of,
    do,
    make_race,
    make_room,
    make_user,
    post,
    win,
)

pytestmark = pytest.mark.django_db


def names(race):
    return [str(seat) for seat in race.seats.all()]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("  Mary   Ann ", "Guest Mary Ann"),
        ("Zoë", "Guest Zoë"),
        ("D\N{RIGHT SINGLE QUOTATION MARK}Arcy", "Guest D'Arcy"),
        ("", "Guest 2"),
    ],
)
def test_a_guest_is_always_called_one(ada, client, given, shown):
    race = make_room(ada)
    client.post(f"/races/{race.pk}/act/", {"action": "join", "name": given})
    assert names(race) == ["ada", shown]


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("ADA", "name_of_an_account"),
        ("\N{FULLWIDTH LATIN SMALL LETTER A}da", "name_of_an_account"),
        ("ada.", "name_of_an_account"),
        ("ad\N{CYRILLIC SMALL LETTER A}", "mixed_alphabets"),
        ("sam", "name_in_use"),
        ("3", "bad_guest_name"),
        ("<b>x</b>", "bad_guest_name"),
        ("a\N{RIGHT-TO-LEFT OVERRIDE}b", "bad_guest_name"),
        ("x" * 21, "bad_guest_name"),
    ],
)
def test_a_name_that_will_not_do_takes_no_seat(ada, client, given, reason):
    race = make_room(ada)
    post(Client(), f"races/{race.pk}/name", {"name": "Sam"})
    refusal = post(client, f"races/{race.pk}/name", {"name": given}).json()
    page = client.post(f"/races/{race.pk}/act/", {"action": "join", "name": given}, follow=True)
    assert (refusal["reason"], names(race)) == (reason, ["ada", "Guest Sam"])
    assert ([*map(str, page.context["messages"])], page.context["guest_name"]) == (
        [refusal["message"]],
        given,
    )


def test_the_host_removes_someone_for_good(ada, ben, client):
    race, cy = make_room(ada, ben), make_user("cy")
    post(client, f"races/{race.pk}/join")
    rooms.join(as_visitor(cy), race.pk)

    def remove(user, seat):
        return post(client_of(user), f"races/{race.pk}/remove", {"seat": seat}).json().get("reason")

    assert [remove(ben, 3), remove(ada, 1), remove(ada, 7)] == [
        "not_yours_to_remove",
        *["nobody_to_remove"] * 2,
    ]
    stale = {"action": "remove", "number": 2, "name": "someone who left"}
    assert client_of(ada).post(f"/races/{race.pk}/act/", stale).status_code == 409
    assert [remove(ada, 2), remove(ada, 3), names(race)] == [None, None, ["ada", "cy"]]
    assert "closed this room to you" in client.get(race.get_absolute_url()).text

    for user in (ada, cy):
        rooms.set_ready(as_visitor(user), race.pk, is_ready=True)
    do(Play.load(Game.objects.get(player=ada)), "resign")
    rematch = rooms.rematch(as_visitor(ada), race.pk)
    for removed in (client, client_of(ben)):
        assert post(removed, f"races/{rematch}/join").json()["reason"] == "kept_out"


def test_someone_whom_the_host_blocks_gets_no_seat(ada, ben):
    relations.block(ada, ben)
    assert post(client_of(ben), f"races/{make_room(ada).pk}/join").json()["reason"] == "kept_out"


def test_the_host_chooses_the_difficulty(ada, ben):
    host = client_of(ada)
    race_id = post(host, "races", {"difficulty": "easy"}).json()["id"]
    post(client_of(ben), f"races/{race_id}/join")
    post(client_of(ben), f"races/{race_id}/ready")
    assert Race.objects.get().layout.difficulty == "easy"
    choice = {"difficulty": "hard"}
    assert post(client_of(ben), f"races/{race_id}/difficulty", choice).status_code == 409
    found = post(host, f"races/{race_id}/difficulty", choice).json()
    assert (found["difficulty"], any(seat["ready"] for seat in found["seats"])) == ("hard", False)
    post(host, f"races/{race_id}/variant", {"variant": "8x3"})
    layout = Race.objects.get().layout
    assert (layout.variant, layout.difficulty) == ("8x3", "hard")


def test_a_waiting_room_shows_its_empty_seats_and_its_link(ada, client):
    private, public = make_room(ada), make_room(make_user("cy"), is_public=True)
    page = client.get(private.get_absolute_url()).text
    assert "7 empty seats" in page
    assert f">http://testserver/races/{private.pk}/<" in page
    assert 'src="data:image/svg+xml' in page
    home = client.get("/").text
    assert (public.pk in home, private.pk in home) == (True, False)


def test_the_podium_and_the_score_over_rematches(ada, ben, client):
    cy = make_user("cy")
    race, _ = make_race(ada, ben, cy)
    for winner in (ben, ada, ben):
        begin_now(race)
        for seat in race.seats.all():
            play = Play.load(seat.game)
            win(play, seconds=5) if seat.player == winner else do(play, "resign")
        page = client.get(race.get_absolute_url()).context
        (rematch,) = {rooms.rematch(as_visitor(user), race.pk) for user in (ada, ben, cy)}
        race = Race.objects.get(pk=rematch)
    assert page["podium"] == [(1, "ben", "0:05.0"), (2, "ada", "0 home"), (2, "cy", "0 home")]
    assert [place for *_, place in page["standings"]] == [1, 2, 2]
    assert page["chart"].y_ticks()[-1][0] == "52"
    for score in (page["score"], client.get(race.get_absolute_url()).context["score"]):
        assert (score.races, [(str(player), wins) for player, wins in score.wins]) == (
            3,
            [("ben", 2), ("ada", 1), ("cy", 0)],
        )


def test_the_live_page_shows_boards_or_else_recent_finishes(ada, ben, client):
    shy = make_user("shy", shows_casual_games=False)
    won, hidden = (win(casual(user), seconds=95).game for user in (ada, shy))
    page = client.get("/live/").text
    assert (f"/games/{won.pk}/replay/" in page, hidden.pk in page) == (True, False)
    playing = do(casual(ben), "1a").game
    page = client.get("/live/").text
    assert (f'data-game="{playing.pk}"' in page, "Recent finishes" in page) == (True, False)
