"""Where a player has got to: what moves the place, and what does not."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connections
from django.test import Client

from accounts.visitors import Visitor
from games.engine.deals import LAST_DEAL
from games.models import Game, Layout
from games.play.endings import Change, Ending, set_voided
from modes.sequence import places, upkeep
from modes.sequence.models import Place
from tests.factories import as_visitor, casual, client_of, do, post, program_of, win
from tests.modes.sequence.steps import add_wins, put, sequence, start
from tests.profiles.test_download import download
from tests.reference import solution, variant_win

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["player", "guest", "token"])
def anyone(request, ada):
    return {"player": client_of, "guest": lambda _: Client(), "token": program_of}[request.param](
        ada
    )


def press(client, deal, **fields):
    reply = client.post("/games/new/", {"in_order": deal, **fields})
    return Game.objects.get(pk=reply.url.split("/")[2])


def for_script(client, path):
    return json.loads(re.search('id="own-place".*?>(.*?)</script>', client.get(path).text)[1])


def test_the_deal_is_resumed_until_it_ends_and_only_a_win_moves_on(anyone):
    assert sequence(anyone) == (1, 0)
    first, again = (post(anyone, "games", {"in_order": True}) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert (again.json()["id"], again.json()["kind"]) == (first.json()["id"], "casual")
    do(start(anyone), "1a", "resign")
    assert sequence(anyone) == (1, 0)
    win(start(anyone))
    assert sequence(anyone) == (2, 1)
    assert start(anyone).game.layout.number == 2


def test_a_place_is_set_exactly_and_credits_no_win(anyone):
    for number in (14213, 11982, LAST_DEAL, 1):
        assert put(anyone, number).json() == {"next": number, "won": 0}


@pytest.mark.parametrize(
    ("number", "reason"),
    [
        *((number, "no_such_deal") for number in (0, -1, LAST_DEAL + 1, 10**30)),
        *((number, "invalid_field") for number in ("5", 1.5, True, None)),
    ],
)
def test_a_bad_place_gets_its_cause_and_makes_no_guest(client, number, reason):
    reply = put(client, number)
    assert (reply.status_code, reply.json()["reason"]) == (400, reason)
    assert not client.session.keys()


def test_changes_of_place_have_a_limit(client, fresh_allowances):
    assert [put(client, 5).status_code for _ in range(31)][-2:] == [200, 429]


def test_wins_count_in_any_order_and_each_deal_once(ada):
    client = client_of(ada)
    for deal in (3, 2, 2, 5):
        win(casual(ada, deal))
    assert sequence(client) == (1, 3)
    commands = [{"type": "move", "move": move, "at_ms": 1} for move in solution(1)]
    post(client, "offline-games", {"key": "k", "deal": 1, "commands": commands})
    assert sequence(client) == (4, 4)


def test_practice_counts_but_not_imports_or_other_variants(ada):
    client, (deal, _) = client_of(ada), variant_win("8x2")
    put(client, deal)
    win(casual(ada, deal, "8x2"))
    imported = win(start(client, text=f"Game {deal}")).game
    win(start(client, from_game=imported.pk))
    assert sequence(client) == (deal, 0)
    win(start(client, from_game=do(casual(ada, deal), "resign").game.pk))
    assert sequence(client) == (deal + 1, 1)


def test_a_deal_that_is_set_again_has_to_be_won_again(ada):
    add_wins(ada, [1, 2, 3])
    client = client_of(ada)
    assert put(client, 2).json() == {"next": 2, "won": 3}
    win(start(client))
    assert sequence(client) == (4, 3)


def test_a_void_takes_the_place_back_but_not_behind_where_it_was_set(ada):
    client = client_of(ada)
    result = [win(start(client)).game.result for _ in range(3)][1]
    assert sequence(client) == (4, 3)
    set_voided(result, voided=True, reason="A solver")
    assert sequence(client) == (2, 2)
    set_voided(result, voided=False, reason="")
    assert sequence(client) == (4, 3)
    put(client, 50)
    set_voided(result, voided=True, reason="A solver")
    assert sequence(client) == (50, 2)


def test_wins_from_before_there_were_places_are_passed(ada, ben):
    add_wins(ada, range(1, 501))
    add_wins(ben, [2])
    migration = import_module("modes.sequence.migrations.0002_place_past_winners")
    migration.place_winners_of_deal_1(apps, None)
    assert (sequence(client_of(ada)), sequence(client_of(ben))) == ((501, 500), (1, 1))


def test_a_games_end_costs_one_write(ada, django_assert_num_queries):
    put(client_of(ada), 2)
    game = win(casual(ada, 2)).game
    ending = Ending(game, game.result, Change.ENDED)
    with django_assert_num_queries(1):
        upkeep.follow_ending(ending)


def test_unwinnable_deals_are_passed_and_the_pages_say_so(ada):
    put(client := client_of(ada), 11981)
    add_wins(ada, [11981, 11983])
    assert sequence(client) == (11984, 2)
    for path in ("/", "/map/"):
        assert "Deal 11,982 cannot be won, so it is passed over." in client.get(path).text
    Layout.objects.create(number=2_000_001, verdict="lost")
    put(client, 2_000_000)
    assert post(client, "me/sequence/skip").json()["next"] == 2_000_002


def test_skipping_to_a_deal_is_harmless_twice_and_never_goes_back(anyone):
    asked = [{}, {"to": 7}, {"to": 7}, {"to": 3}, {"to": 11982}]
    reached = [post(anyone, "me/sequence/skip", body).json()["next"] for body in asked]
    assert reached == [2, 7, 7, 7, 11983]
    assert post(anyone, "me/sequence/skip", {"to": 0}).json()["code"] == "bad_deal"


def test_there_is_nothing_after_the_last_deal(ada):
    put(client := client_of(ada), LAST_DEAL)
    assert post(client, "me/sequence/skip").json()["reason"] == "no_deal_after"
    add_wins(ada, [LAST_DEAL])
    assert sequence(client) == (LAST_DEAL, 1)
    assert 'name="in_order"' not in client.get("/").text
    assert "the very last deal" in client.get("/map/").text


def test_a_button_deals_what_it_says_in_8x4_and_once(ada):
    put(client := client_of(ada), 7)
    game = press(client, 8, variant="8x2")
    assert (str(game.layout), press(client, 8), sequence(client)) == ("Deal 8", game, (8, 0))
    assert (press(client, 7).layout.number, sequence(client)) == (7, (8, 0))


def test_an_old_tabs_button_does_not_bring_back_a_mistyped_place(ada):
    put(client := client_of(ada), 14213)
    assert (press(client, 142130).layout.number, sequence(client)) == (142130, (14213, 0))


def test_the_form_passes_over_a_deal_that_cannot_be_won(client):
    page = client.post("/map/", {"next": "11 982"}, follow=True).text
    assert "Deal 11,982 cannot be won, so it is passed over." in page
    assert sequence(client) == (11983, 0)


def test_a_deals_page_leads_back_to_its_open_game_and_to_the_map(ada, ben):
    path = do(casual(ada, 121), "1a").game.get_absolute_url()
    assert path in (page := client_of(ada).get("/deals/121/").text)
    assert "/map/101-200/" in page
    assert path not in client_of(ben).get("/deals/121/").text


@pytest.mark.hosted
@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_moment_make_one_game(ada):
    def tap(_):
        try:
            return places.start(as_visitor(ada), True).game.pk
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(tap, range(4)))) == 1


@pytest.mark.parametrize(("own", "kept"), [(None, 500), (20, 20), (900, 900)])
def test_a_guests_place_follows_them_unless_the_account_has_one(ada, client, own, kept):
    if own:
        put(client_of(ada), own)
    put(client, 500)
    client.force_login(ada)
    assert (sequence(client), Place.objects.get().player) == ((kept, 0), ada)
    assert download(ada)["account.json"][0]["deals_in_order"]["number"] == kept


def test_the_place_of_a_guest_who_never_moves_goes_with_their_games(ada, set_time):
    set_time("2030-05-01 12:00")
    idle, playing, late = Client(), Client(), Client()
    for client in (idle, playing, client_of(ada)):
        put(client, 9)
    do(start(playing), "1a")
    set_time("2030-05-03 12:01")
    put(late, 9)
    upkeep.remove_unused()
    assert [sequence(client)[0] for client in (idle, playing, late, client_of(ada))] == [1, 9, 9, 9]
    assert places.place_of(Visitor()).number == 1


def test_home_leads_with_the_next_deal_from_a_win_of_deal_1_until_they_stop(ada):
    client = client_of(ada)
    win(casual(ada, 5))
    assert "Next: deal" not in client.get("/").text
    win(casual(ada, 1))
    other = do(casual(ada, 9), "1a").game
    assert "Next: deal 2" in (page := client.get("/").text)
    assert other.get_absolute_url() in page

    game = do(start(client), "1a").game
    assert "Continue deal 2" in (page := client.get("/").text)
    assert page.count(game.get_absolute_url()) == 1

    client.post("/map/", {"stop": ""})
    win(casual(ada, 2))
    assert ("Next: deal" in client.get("/").text, sequence(client)) == (False, (3, 3))


def test_the_table_is_told_what_lies_ahead(ada):
    add_wins(ada, [3, *range(10, 250), 300])
    put(client := client_of(ada), 5)
    told = for_script(client, start(client).game.get_absolute_url())
    assert (told["next"], told["leads"], told["won"]) == (5, True, [[10, 249], [300, 300]])
    assert 11982 in told["unwinnable"]
