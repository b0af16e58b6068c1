"""What the leaderboards' pages say is so."""

import pytest

from games.models import Result
from tests.factories import admin_action, attempt, casual, client_of, make_daily, win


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
