"""What the leaderboards' pages say is so."""

import re
from html import unescape

import pytest

from games.models import Layout, Result
from games.solver.workers.dispatch import Dispatcher
from games.templatetags.thumbnails import thumbnail
from leaderboards.histograms import FEWEST_WINNERS
from tests.factories import admin_action, attempt, casual, client_of, make_daily, make_user, win
from tests.modes.clubs.steps import make_club


@pytest.fixture
def daily(db, set_time):
    set_time("2030-05-01 12:00")
    return make_daily()


@pytest.mark.parametrize("path", ["/daily/", "/deals/1/", "/leaderboards/"])
def test_an_empty_list_of_followed_players_does_not_say_that_nobody_has_won(daily, ada, ben, path):
    win(attempt(ben, daily), seconds=60)
    win(casual(ben), seconds=60)
    page = client_of(ada).get(f"{path}?following=1").text
    assert "None of these players" in page
    assert "No ranked win yet" not in page
    assert "Nobody is here yet" not in page


def test_a_page_past_the_end_does_not_say_so_either(client, daily, ben):
    win(attempt(ben, daily), seconds=60)
    assert "no more rows" in client.get("/leaderboards/?page=2").text


@pytest.mark.parametrize("path", ["/", "/daily/", "/leaderboards/"])
@pytest.mark.parametrize(("seconds", "shown"), [(61, "1:01"), (3661, "1:01:01")])
def test_times_are_shown_as_exactly_as_they_are_ranked(
    client, daily, ada, ben, path, seconds, shown
):
    win(attempt(ada, daily), seconds=seconds + 0.009, detours=1)
    win(attempt(ben, daily), seconds=seconds + 0.090)
    page = client.get(path).text
    assert 0 < page.index(f">{shown}.009<") < page.index(f">{shown}.090<")


def test_a_voided_result_is_not_offered_for_sharing(daily, ada, root):
    win(attempt(ada, daily), seconds=60)
    assert "Share your result" in client_of(ada).get("/daily/").text
    admin_action(root, "games/result", "void", Result.objects.get(), reason="A bot")
    assert "Share your result" not in client_of(ada).get("/daily/").text


def test_a_spoiler_of_a_closing_daily_leads_to_that_daily(client, daily, ben, set_time):
    game = win(attempt(ben, daily), seconds=60).game
    set_time("2030-05-02 00:30")
    assert 'href="/daily/2030-05-01/"' in client.get(f"/games/{game.pk}/replay/").text


def test_histograms_wait_for_a_crowd(daily, ada):
    for user in (ada, *(make_user(f"player{number}") for number in range(FEWEST_WINNERS - 2))):
        win(attempt(user, daily), seconds=60)
    assert "where you are" not in client_of(ada).get("/daily/").text
    win(attempt(make_user("last"), daily), seconds=60)
    assert client_of(ada).get("/daily/").text.count("where you are") == 2


def test_the_daily_shows_its_cards_only_to_those_who_have_played_it(client, daily, ada, ben):
    win(attempt(ada, daily), seconds=60)
    attempt(ben, daily)
    pages = [viewer.get("/daily/").text for viewer in (client_of(ada), client_of(ben), client)]
    assert [thumbnail(daily.layout.position) in page for page in pages] == [True, False, False]


@pytest.mark.parametrize("path", ["/daily/", "/leaderboards/?table=par", "/players/ada/"])
def test_par_is_explained(client, daily, ada, path):
    win(attempt(ada, daily), seconds=60)
    assert "Par is the number of moves" in client.get(path).text


def test_each_choice_keeps_the_others_and_goes_back_to_the_first_page(daily, ada):
    club = make_club(ada, name="<b>Aces")
    page = client_of(ada).get("/leaderboards/?table=wins&following=1&page=2").text
    links = re.findall(r'<a href="/leaderboards/\?([^"]*)"( aria-current="true")?>([^<]*)<', page)

    queries = {label: unescape(query) for query, _, label in links}
    assert [label for _, chosen, label in links if chosen] == [
        "Wins",
        "This week",
        "Players I follow",
    ]
    assert queries["Streak"] == "table=streak&following=1"
    assert queries["All time"] == "table=wins&following=1&period=all"
    assert queries["Everyone"] == "table=wins"
    assert queries["&lt;b&gt;Aces"] == f"table=wins&club={club.pk}"


def test_each_table_says_what_its_figure_is(client, daily, ada):
    win(attempt(ada, daily), seconds=60, detours=1)
    for table, figure in {
        "fastest": "1:00.000",
        "par": "+2",
        "wins": "1 win",
        "streak": "1 day",
    }.items():
        assert f"<strong>{figure}</strong>" in client.get("/leaderboards/", {"table": table}).text


def test_a_crawler_of_deals_costs_no_search_and_no_row(db, client, ada, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Dispatcher, "submit", lambda *_, **__: pytest.fail("It searched."))
        page = client.get("/deals/4321/").text
    assert 'href="/deals/4321/solution/' not in page
    assert 'action="/deals/4321/solution/"' in page
    assert client.get("/deals/4321/solution/?variant=8x4").status_code == 200
    assert not Layout.objects.filter(number=4321).exists()

    assert "Par is" in client_of(ada).get("/deals/4321/").text
    assert "Par is" in client.get("/deals/4321/").text
