"""The home page, the daily, leaderboards, profiles, the map and streaks, in the pseudo-language."""

import datetime as dt

import pytest

from leaderboards.histograms import FEWEST_WINNERS
from tests.browser.pseudo import PSEUDO_PHONE, pseudo_faults
from tests.factories import attempt, casual, do, make_daily, make_user, play_streak, win
from tests.profiles.steps import store_dailies

NAMES = ["ada"]
PAGES = ["/", "/daily/", "/leaderboards/", "/map/", "/streak/", "/players/"]


@pytest.mark.slow
def test_every_word_is_marked_and_fits(new_page, sign_in):
    page, daily = new_page(**PSEUDO_PHONE, reduced_motion="reduce"), make_daily()

    def faults(*paths):
        return [fault for path in paths for fault in pseudo_faults(page, path, names=NAMES)]

    found = faults(*PAGES, "/help/")
    ada = sign_in(page, "ada")
    found += faults("/", "/daily/", "/players/ada/")
    for number in range(FEWEST_WINNERS):
        win(attempt(make_user(f"p{number}") if number else ada, daily), seconds=90 + number)
    earlier = make_daily(daily.date - dt.timedelta(days=4))
    win(casual(ada), seconds=70)
    do(casual(ada, 2), "1a")
    store_dailies(ada, range(7))  # for a medal
    ended = play_streak(ada, "wl")[1].game
    found += faults(*PAGES, earlier.get_absolute_url(), "/deals/1/", "/map/1-1000/", "/map/1-100/")
    found += faults("/leaderboards/ratings/", "/leaderboards/streaks/", f"/streak/{ended.pk}/")
    found += faults("/players/p1/", "/players/?q=p", "/players/ada/?page=1", "/players/ada/")
    page.locator("#statistics > summary").click()
    assert found + pseudo_faults(page, names=NAMES) == []
