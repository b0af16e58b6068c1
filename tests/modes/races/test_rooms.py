"""Rooms and races through the API, on a controlled clock."""

import io
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.db import connection
from django.utils import timezone

from core.refusals import NotAllowed
from games.models import Game
from modes.races import rooms
from modes.races.models import Race, Seat
from modes.races.refusals import RaceFull
from tests.factories import (
    as_visitor,
    casual,
    client_of,
    do,
    make_finishable,
    make_race,
    make_room,
    make_user,
    post,
    win,
)


@pytest.fixture
def noon(db, set_time):
    set_time("2030-05-01 12:00")


def show(client, race):
    return client.get(f"/api/v1/races/{race.pk}").json()


def test_a_signed_in_player_makes_a_room_and_a_guest_joins(noon, client, ada):
    assert post(client, "races").status_code == 401
    made = post(client_of(ada), "races")
    path = f"races/{made.json()['id']}"
    assert made.status_code == 201
    post(client, f"{path}/join")
    assert post(client, f"{path}/ready").json()["phase"] == "waiting"
    state = post(client_of(ada), f"{path}/ready").json()

    assert (state["phase"], state["starts_in_ms"], state["you"]) == ("countdown", 5000, 1)
    assert [seat["name"] for seat in state["seats"]] == ["ada", "Guest 2"]
    ((started_at, number, verdict),) = set(
        Game.objects.values_list("started_at", "layout__number", "layout__verdict")
    )
    assert (started_at, number, verdict) == (Race.objects.get().starts_at, None, "winnable")


def test_nobody_gets_the_cards_before_the_start(noon, set_time, client, root, ben):
    _, (own, _) = make_race(root, ben)
    api, page = f"/api/v1/games/{own.game.pk}", f"/games/{own.game.pk}"
    paths = [api, *(f"{api}/{part}" for part in ("history", "export", "review", "verdict"))]
    paths += [f"{page}/", f"{page}/replay/", f"{page}/watch/"]
    set_time("2030-05-01 12:00:04.999")
    for visitor in (client, client_of(root)):
        assert {visitor.get(path).status_code for path in paths} == {403}
    assert client_of(root).get(f"/admin/games/game/{own.game.pk}/replay/").status_code == 404
    archive = ZipFile(io.BytesIO(client_of(root).post("/accounts/data/").getvalue()))
    assert archive.read("games.jsonl") == b""
    set_time("2030-05-01 12:00:05")
    assert client_of(root).get(api).json()["elapsed_ms"] == 0


def test_a_racer_has_no_help_and_sees_a_rival_only_when_done(noon, set_time, client, ada, ben):
    _, (own, rival) = make_race(ada, ben)
    set_time("2030-05-01 12:01")
    for word in ("hint", "pause"):
        with pytest.raises(NotAllowed):
            do(own, word)
    path = f"/api/v1/games/{rival.game.pk}"
    assert (client_of(ada).get(path).status_code, client.get(path).status_code) == (403, 200)
    do(own, "resign")
    assert client_of(ada).get(path).status_code == 200


def test_at_the_limit_places_go_by_time_and_the_rest_expire(noon, set_time, client):
    race, (won, finishable, stuck) = make_race(*map(make_user, ["won", "finishable", "stuck"]))
    set_time("2030-05-01 12:01:05")
    make_finishable(finishable)
    win(won, seconds=90)
    set_time("2030-05-01 12:15:04.999")
    do(stuck, "1a")
    assert show(client, race)["phase"] == "racing"

    set_time("2030-05-01 12:15:05")
    state = show(client, race)
    outcomes = [(seat["status"], seat["place"], seat["elapsed_ms"]) for seat in state["seats"]]
    assert outcomes == [("won", 2, 90_000), ("won", 1, 60_000), ("expired", None, 900_000)]
    assert state["phase"] == "over"
    assert "2nd of 3" in client.get("/players/won/").text


def test_a_full_a_started_and_an_unknown_room_say_so(noon, client, ada, ben):
    full = make_room(*(make_user(f"player{number}") for number in range(8)))
    started, _ = make_race(ada, ben)
    for race_id, code, words in [
        (full.pk, "race_full", "room is full"),
        (started.pk, "race_started", "has started"),
        ("nosuchroom12", "not_found", "no such room"),
    ]:
        assert post(client, f"races/{race_id}/join").json()["code"] == code
        assert words in client.get(f"/races/{race_id}/").text


def test_of_two_players_taking_the_last_seat_one_gets_it(transactional_db):
    users = [make_user(f"player{number}") for number in range(11)]
    race = make_room(*users[:7])

    def join(user):
        try:
            return rooms.join(as_visitor(user), race.pk) or "seated"
        except RaceFull:
            return "full"
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(join, users[7:])) == ["full", "full", "full", "seated"]
    assert race.seats.count() == 8


@pytest.mark.parametrize("says_goodbye", [True, False])
def test_a_host_who_leaves_does_not_strand_the_room(noon, ada, ben, says_goodbye):
    race = make_room(host := make_user("host"), ada, ben)
    for user in (ada, ben):
        post(client_of(user), f"races/{race.pk}/ready")
    assert post(client_of(ben), f"races/{race.pk}/start").status_code == 409
    user, action = (host, "leave") if says_goodbye else (ada, "start")
    state = post(client_of(user), f"races/{race.pk}/{action}").json()
    assert (state["phase"], len(state["seats"])) == ("countdown", 2)


def test_a_rematch_is_one_room_that_starts_when_all_have_asked(noon, set_time, client, ada, ben):
    race, plays = make_race(ada, ben)
    set_time("2030-05-01 12:01")
    assert post(client_of(ada), f"races/{race.pk}/rematch").status_code == 409
    for play in plays:
        do(play, "resign")

    first = post(client_of(ada), f"races/{race.pk}/rematch").json()
    assert (first["phase"], show(client, race)["rematch"]) == ("waiting", None)
    second = post(client_of(ben), f"races/{race.pk}/rematch").json()
    assert (second["phase"], second["id"]) == ("countdown", first["id"])
    assert show(client, race)["rematch"] == first["id"]


def test_a_guest_keeps_their_seat_on_signing_in(noon, client, ada, ben):
    race = make_room(ada)
    post(client, f"races/{race.pk}/join")
    client.force_login(ben)
    state = show(client, race)
    assert (state["you"], state["seats"][1]["name"]) == (2, "ben")


def test_the_live_page_lists_what_is_open_to_all(noon, set_time, client, ada, ben):
    shy = make_user("shy", may_be_watched=False)
    watched, _ = make_race(ada, ben, is_public=True)
    make_race(ada, shy, is_public=True)
    public, _private = make_room(ada, is_public=True), make_room(ben)
    set_time("2030-05-01 12:01")
    Seat.objects.update(seen_at=timezone.now())
    game, hidden = casual(ada).game, casual(shy).game

    context = client.get("/live/").context
    assert [room.url for room in context["rooms"]] == [public.get_absolute_url()]
    assert [race.url for race in context["races"]] == [watched.get_absolute_url()]
    assert [board.id for board in context["boards"]] == [game.pk]
    assert client.get(f"/games/{hidden.pk}/watch/").status_code == 409
    set_time("2030-05-01 12:30")
    context = client.get("/live/").context
    assert (context["rooms"], [board.id for board in context["boards"]]) == ([], [])


def test_a_command_judged_as_the_limit_passes_cannot_outlive_it(noon, set_time, ada, ben):
    race, (own, _) = make_race(ada, ben)
    set_time("2030-05-01 12:15:05.002")
    do(own, "1a")
    assert show(client_of(ada), race)["phase"] == "over"


def test_onlookers_get_no_solver_on_the_deal_until_the_race_is_over(
    noon, set_time, client, ada, ben
):
    _, (first, second) = make_race(ada, ben)
    set_time("2030-05-01 12:01")
    game_id = do(first, "resign").game.pk
    assert client.get(f"/api/v1/games/{game_id}/review").status_code == 409
    assert post(client, "games", {"ghost": game_id}).status_code == 409
    do(second, "resign")
    assert post(client, "games", {"from_game": game_id}).status_code == 201


def test_a_player_who_ended_up_with_two_seats_has_one_in_the_rematch(noon, set_time, ada, ben):
    race, plays = make_race(ada, ben, make_user("double"))
    set_time("2030-05-01 12:01")
    race.seats.filter(number=3).update(player=ada)
    for play in plays:
        do(play, "resign")
    states = [post(client_of(user), f"races/{race.pk}/rematch").json() for user in (ada, ben)]
    assert states[-1]["phase"] == "countdown"
