import datetime as dt

import pytest
from django.db.models import Q

from accounts.models import User
from accounts.relations import follow
from games.dealing.practice import start_import
from games.models import Command, Game, Layout, Result
from leaderboards.models import Standing
from profiles.statistics import heat_map
from tests.factories import (
    admin_action,
    as_visitor,
    attempt,
    casual,
    client_of,
    do,
    make_daily,
    win,
)
from tests.reference import solution, variant_win

pytestmark = pytest.mark.django_db


def test_a_profile_counts_games_with_a_move_and_times_wins_without_help(client, ada):
    Layout.objects.filter(pk=Layout.objects.numbered(1).pk).update(par=len(solution(1)) - 1)
    for seconds, detours in [(40, 0), (60, 1), (100, 1), (500, 2)]:
        win(casual(ada), seconds, detours)
    win(do(casual(ada), "hint"), seconds=1)
    do(casual(ada), "1a")
    do(casual(ada), "resign")
    context = client.get("/players/ADA/").context

    expected = {
        "played": 6,
        "won": 5,
        "best_ms": 40_000,
        "median_ms": 80_000,
        "over_par": 3,
    }
    assert context["totals"].items() >= expected.items()
    assert (context["heat_map"].games, context["heat_map"].days) == (6, 1)
    assert [seconds for _, seconds in context["chart"].series[0].points] == [40, 60, 100, 500]


def test_figures_are_split_by_difficulty_and_by_variant(client, ada):
    for deal, seconds in [(1, 40), (1, 60), (2, 300)]:
        win(casual(ada, deal), seconds)
    do(casual(ada, 2), "1a", "resign")
    do(casual(ada, 3), "1a")
    win(casual(ada, variant_win("8x2")[0], "8x2"), seconds=900)
    Layout.objects.filter(Q(number=1) | Q(variant="8x2")).update(difficulty="hard")
    Layout.objects.filter(number=2, variant="8x4").update(difficulty="easy")
    page = client.get("/players/ada/")

    def rows(name):
        split = page.context[name].items()
        return [
            (key, figures["won"], figures["played"], figures["median_ms"]) for key, figures in split
        ]

    assert rows("by_variant") == [("8x4", 3, 5, 60_000), ("8x2", 1, 1, 900_000)]
    assert rows("by_difficulty") == [
        ("easy", 1, 2, 300_000),
        ("hard", 3, 3, 50_000),
        ("", 0, 1, None),
    ]
    assert "Not graded" in page.text
    client_of(ada).post("/accounts/", {"may_be_watched": "on"})
    assert "By variant" not in client.get("/players/ada/").text


def test_the_history_is_filtered_and_paged(client, ada):
    won = win(attempt(ada, make_daily())).game
    for _ in range(20):
        do(casual(ada), "1a")
    for query in ("kind=daily", "outcome=won", "page=2"):
        assert list(client.get(f"/players/ada/?{query}").context["history"]) == [won]
    recent = client.get("/players/ada/")
    assert (len(recent.context["history"]), 'href="?page=1#games"' in recent.text) == (5, True)


def test_casual_games_can_be_kept_off_the_profile(client, ada):
    ranked, private = win(attempt(ada, make_daily())).game, win(casual(ada)).game
    client_of(ada).post("/accounts/", {"may_be_watched": "on"})
    page = client.get("/players/ada/")
    assert (list(page.context["history"]), page.context["totals"]["played"]) == ([ranked], 1)
    assert private.pk in client_of(ada).get("/players/ada/").text


@pytest.mark.parametrize("name", ["nobody", "%00", "<b>"])
def test_an_unknown_player_is_not_found(client, name):
    assert client.get(f"/players/{name}/").status_code == 404


def test_deleting_an_account_takes_the_password_and_removes_everything(client, ada):
    ada.set_password("four free cells")
    ada.save()
    win(attempt(ada, make_daily()))
    client.force_login(ada)
    asking = client.get("/accounts/delete/").url
    for password, is_kept in [("five", True), ("four free cells", False)]:
        client.post(asking, {"password": password})
        client.post("/accounts/delete/")
        assert User.objects.exists() == is_kept
    assert not any(model.objects.exists() for model in (User, Game, Command, Result, Standing))


def test_former_staff_cannot_delete_their_entries_in_the_admins_log(root, ada):
    admin_action(root, "accounts/user", "ban", ada, reason="Spite")
    User.objects.update(is_staff=False)
    assert "log needs the accounts" in client_of(root).post("/accounts/delete/").text


def test_games_that_are_kept_off_the_profile_can_still_be_watched(client, ada):
    game = do(casual(ada), "1a").game
    client_of(ada).post("/accounts/", {"may_be_watched": "on"})
    assert game.pk in client.get("/live/").text
    client_of(ada).post("/accounts/", {"shows_casual_games": "on"})
    assert game.pk not in client.get("/live/").text


def test_the_figures_account_for_every_game_in_the_list(client, ada):
    for deal in (1, 2):
        do(casual(ada, deal), "1a")
    start_import(as_visitor(ada), "#3\n1a", "explicit")
    page = client.get("/players/ada/?page=1")
    assert len(page.context["history"]) == 3
    assert "2 played, and 1 for practice" in page.text
    assert page.text.count('<span class="tag">practice</span>') == 1


def test_the_heat_map_has_a_dot_for_each_day_in_the_shade_of_its_key(set_time):
    set_time("2030-05-01 12:00")  # a Wednesday
    first, today = dt.date(2029, 11, 5), dt.date(2030, 5, 1)
    too_early = first - dt.timedelta(days=1)
    drawn = heat_map([too_early, first, *[today] * 8, *[dt.date(2029, 11, 18)] * 3])

    shades = dict(drawn.shades)
    assert (drawn.games, drawn.days) == (12, 3)
    assert list(shades.values())[1:] == ["M0 0h0", "M1 6h0", "", "M25 2h0"]
    assert shades["0"].count("M") == 25 * 7
    assert drawn.months[:2] == [("Nov", 0), ("Dec", 15)]
    assert heat_map([too_early]) is None


def test_a_new_profile_offers_a_first_game_and_no_figures(client, ada):
    own, public = (viewer.get("/players/ada/").text for viewer in (client_of(ada), client))
    assert ("Play your first game" in own, "Play your first game" in public) == (True, False)
    assert "<dt>" not in own + public


def test_a_filter_that_leaves_no_game_offers_them_all(client, ada):
    do(casual(ada), "1a")
    assert "Show all games" in client.get("/players/ada/?outcome=won").text


def test_someone_who_follows_nobody_is_shown_the_other_regulars(ada, ben):
    daily = make_daily()
    for user in (ada, ben):
        win(attempt(user, daily))
    assert client_of(ada).get("/players/").context["regulars"] == [ben]
    follow(ada, ben)
    context = client_of(ada).get("/players/").context
    assert (list(context["page"]), context["regulars"]) == ([ben], [])
