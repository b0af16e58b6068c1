"""What the leaderboards' pages say is so."""

import re
from html import unescape

import pytest

from games.engine.deals import LAST_DEAL
from games.engine.variants import EVERY_VARIANT
from games.models import Layout, Result
from games.solver.workers.dispatch import Dispatcher
from games.templatetags.card_diagrams import board_picture
from leaderboards.histograms import FEWEST_WINNERS
from tests.factories import admin_action, attempt, casual, client_of, make_daily, make_user, win
from tests.modes.clubs.steps import make_club

SITE_WIDE = ["/leaderboards/", "/leaderboards/ratings/", "/leaderboards/streaks/"]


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


@pytest.mark.parametrize("path", ["/daily/", "/leaderboards/"])
@pytest.mark.parametrize(("seconds", "shown"), [(61, "1:01"), (3661, "1:01:01")])
def test_times_are_exact_only_where_they_would_look_equal(
    client, daily, ada, ben, path, seconds, shown
):
    win(attempt(ada, daily), seconds=seconds + 0.009, detours=1)
    win(attempt(ben, daily), seconds=seconds + 0.090)
    win(attempt(make_user("cy"), daily), seconds=59.5)
    page = client.get(path).text
    assert page.index(">0:59<") < page.index(f">{shown}.009<") < page.index(f">{shown}.090<")


def test_equal_moves_are_parted_by_their_times(client, daily):
    for seconds, detours in [(61.2, 0), (61.7, 0), (70.5, 0), (61.4, 1)]:
        win(attempt(make_user(f"player{seconds * 10:.0f}"), daily), seconds, detours=detours)
    by_moves = client.get("/daily/").text.partition("by-moves")[2]
    assert re.findall("<small>(.*)</small>", by_moves) == ["1:01.200", "1:01.700", "1:10"]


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
    cards = board_picture(daily.layout.position, "The cards of this deal")
    assert [cards in page for page in pages] == [True, False, False]
    assert ["The cards, face down" in page for page in pages] == [False, True, True]


@pytest.mark.parametrize(
    ("now", "words"), [("05-01 23:30", "for a ranked win: 1"), ("05-02 00:30", "for practice: 30")]
)
def test_the_only_hour_in_utc_is_the_one_that_a_script_rewrites(daily, ada, set_time, now, words):
    set_time(f"2030-{now}")
    page = client_of(ada).get("/daily/2030-05-01/").text
    assert words in page
    assert "UTC" not in re.sub('(?s)<p class="countdown".*?</p>', "", page)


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
        "Most dailies won",
        "This week",
        "Players I follow",
    ]
    assert queries["Most days in a row"] == "table=streak&following=1"
    assert queries["All time"] == "table=wins&following=1&period=all"
    assert queries["Everyone"] == "table=wins"
    assert queries["&lt;b&gt;Aces"] == f"table=wins&club={club.pk}"


@pytest.mark.parametrize("path", SITE_WIDE)
def test_each_leaderboard_leads_to_the_others_for_the_same_players(ada, path):
    page = client_of(ada).get(path, {"following": "1", "page": "2"}).text
    switch = page.partition('class="switch"')[2].partition("</nav>")[0]
    assert re.findall('href="([^"]+)"', switch) == [f"{to}?following=1" for to in SITE_WIDE]
    assert re.findall(r'href="([^"?]+)[^"]*"\s+aria-current', switch) == [path]


def test_each_table_says_what_its_figure_is(client, daily, ada):
    win(attempt(ada, daily), seconds=60, detours=1)
    for table, figure in {
        "fastest": "1:00",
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


@pytest.mark.parametrize(
    ("path", "neighbours"),
    [
        ("/deals/1/", {"next": "/deals/2/"}),
        (
            "/deals/9/?variant=6x0&page=2",
            {"prev": "/deals/8/?variant=6x0", "next": "/deals/10/?variant=6x0"},
        ),
        (f"/deals/{LAST_DEAL}/", {"prev": f"/deals/{LAST_DEAL - 1}/"}),
    ],
)
def test_a_deal_leads_to_its_neighbours(db, client, path, neighbours):
    page = client.get(path).text
    assert dict(re.findall(r'rel="(\w+) nofollow" href="([^"]+)"', page)) == neighbours


def test_a_typed_number_leads_to_its_deal_in_the_same_variant(db, client):
    assert client.get("/leaderboards/?deal=617").url == "/deals/617/"
    assert client.get("/leaderboards/?variant=8x2&deal=617").url == "/deals/617/?variant=8x2"


def test_one_picker_has_every_variant(db, client):
    page = client.get("/deals/1/?variant=6x0").text
    picker = page.partition('class="variant-choice"')[2].partition("</details>")[0]
    assert sorted(re.findall(r'value="(\w+)"', picker)) == sorted(map(str, EVERY_VARIANT))
    assert re.findall(r'value="(\w+)"\s+aria-current', picker) == ["6x0"]
