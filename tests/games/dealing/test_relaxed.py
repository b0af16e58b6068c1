"""The relaxed daily: its terms, how it is chosen, and that its time is shown nowhere."""

import re

import pytest
from django.test import Client

from accounts.models import Follow
from games.access.listings import recent_wins, wins_of_followed
from games.models import Game
from games.moderation.audit import fault_in
from games.play.deadlines import settle_due
from games.play.endings import set_voided
from games.play.loaded import Play
from leaderboards.daily_streaks import Mark, marks_of
from leaderboards.personal_bests import personal_bests
from tests.factories import (
    attempt,
    casual,
    client_of,
    do,
    make_daily,
    make_finishable,
    post,
    program_of,
    win,
)

RELAXED = {"daily": "today", "relaxed": True}


@pytest.fixture(autouse=True)
def daily(db, set_time):
    set_time("2030-05-01 12:00")
    return make_daily()


def stored(play):
    return Game.objects.get(pk=play.game.pk)


def test_it_is_the_one_attempt_on_other_terms_and_a_second_choice_changes_nothing(ada):
    hers = client_of(ada)
    first = post(hers, "games", RELAXED)
    terms = ["kind", "relaxed", "unranked_reason", "pause_allowed", "help_allowed"]
    assert [first.json()[name] for name in terms] == ["daily", True, "relaxed", True, True]
    second = post(hers, "games", {**RELAXED, "relaxed": False})
    assert (first.status_code, second.status_code, second.json()) == (201, 200, first.json())
    ada.refresh_from_db()
    assert ada.preferences.relaxed_daily


def test_the_pages_remember_the_choice_and_a_request_without_one_is_ranked(ada, set_time):
    hers = client_of(ada)

    def offered_first():
        pages = hers.get("/").text + hers.get("/daily/").text
        return re.findall(r'(?:usual|primary)" name="relaxed" value="(\w+)"', pages)

    assert offered_first() == []
    hers.post("/games/new/", {"daily": "2030-05-01", "relaxed": "true"})
    for day, choice, remembered in [(2, {}, "true"), (4, {"relaxed": False}, "false")]:
        set_time(f"2030-05-0{day} 12:00")
        make_daily()
        assert post(hers, "games", {"daily": "today", **choice}).json()["ranked"]
        set_time(f"2030-05-0{day + 1} 11:00")
        make_daily()
        assert offered_first() == [remembered] * 2


def test_who_and_what_is_refused(ada):
    assert post(Client(), "games", RELAXED).json()["reason"] == "sign_in_for_daily"
    assert post(program_of(ada), "games", RELAXED).json()["reason"] == "contest_with_token"
    hers = client_of(ada)
    assert "relaxed goes with daily" in post(hers, "games", {"deal": 1, "relaxed": True}).text
    assert post(hers, "games", {**RELAXED, "relaxed": "yes"}).status_code == 400
    form = hers.post("/games/new/", {"daily": "today", "relaxed": "perhaps"})
    assert "is not a choice for relaxed" in form.text
    assert not Game.objects.exists()


def test_the_spoiler_rule_holds_both_ways(ada, ben, daily):
    hers, his = attempt(ada, daily, relaxed=True), win(attempt(ben, daily))

    def may_see(client, play):
        return client.get(f"/api/v1/games/{play.game.pk}").status_code == 200

    assert (may_see(client_of(ada), his), may_see(Client(), hers)) == (False, False)
    win(hers)
    assert (may_see(client_of(ada), his), may_see(Client(), hers)) == (True, False)


def test_a_win_with_hints_keeps_the_streak_and_reaches_followers_but_no_list_of_times(
    ada, ben, daily, set_time
):
    Follow.objects.create(follower=ben, followed=ada)
    play = win(do(attempt(ada, daily, relaxed=True), "hint", "pause", "resume"), seconds=754)
    assert marks_of(ada.pk) == {daily.date: Mark.WON}
    assert wins_of_followed(ben.pk).keys == [(play.game.pk, "ada")]
    for board in ("daily/today", "tables/fastest", "tables/par", "tables/wins"):
        assert Client().get(f"/api/v1/leaderboards/{board}").json()["total"] == 0
    assert fault_in(stored(play)) is None
    set_time("2030-05-02 12:00")
    assert recent_wins() == []


def test_no_page_has_its_time_or_speaks_of_its_clock(ada, daily, set_time):
    hers, play = client_of(ada), attempt(ada, daily, relaxed=True)
    game = play.game.get_absolute_url()
    for path in ("/", "/daily/", "/games/"):
        assert not re.search("clock (is running|starts)", hers.get(path).text)
    win(play, seconds=754)
    set_time("2030-05-02 12:00")
    make_daily()
    for path in ("/", "/daily/2030-05-01/", "/players/ada/", "/live/", f"{game}challenge/"):
        assert "12:34" not in hers.get(path).text, path
    for path in (game, f"{game}replay/", f"{game}watch/"):
        assert " hidden><dt>Time</dt>" in hers.get(path).text, path
    assert 'class="won">Won' in hers.get("/players/ada/").text
    assert post(hers, "games", {"ghost": play.game.pk}).json()["reason"] == "not_timed"
    set_voided(stored(play).result, voided=True, reason="A test")
    assert hers.get(f"/api/v1/games/{play.game.pk}").json()["relaxed"]


def test_it_can_be_a_first_win_but_neither_sets_nor_holds_a_best_time(ada, ben, daily):
    assert personal_bests(win(attempt(ada, daily, relaxed=True), seconds=1).game) == ["first_win"]
    assert "time" in personal_bests(win(casual(ada), seconds=500).game)
    win(casual(ben), seconds=5, detours=40)
    Game.objects.filter(player=ben).update(counts_on_profile=False)
    assert personal_bests(win(attempt(ben, daily, relaxed=True), seconds=9).game) == ["moves"]


@pytest.mark.parametrize(("day", "mark"), [(2, Mark.CAUGHT_UP), (9, Mark.WON_LATER)])
def test_a_paused_attempt_outlasts_its_daily(ada, daily, set_time, day, mark):
    play = do(attempt(ada, daily, relaxed=True), "pause")
    set_time(f"2030-05-0{day} 12:00")
    settle_due()
    resumed = post(client_of(ada), "games", {"daily": "2030-05-01"}).json()
    assert (resumed["id"], resumed["status"]) == (play.game.pk, "paused")
    win(do(Play.load(stored(play)), "resume"))
    assert marks_of(ada.pk) == {daily.date: mark}


def test_one_that_was_paused_when_it_was_as_good_as_won_is_won_at_the_close(ada, daily, set_time):
    play = do(make_finishable(attempt(ada, daily, relaxed=True)), "pause")
    set_time("2030-05-09 12:00")
    settle_due()
    assert (marks_of(ada.pk), fault_in(stored(play))) == ({daily.date: Mark.WON}, None)


def test_trying_again_and_catching_up_have_no_clock_either(ada, ben, daily, set_time):
    hers, given_up = client_of(ada), do(attempt(ada, daily, relaxed=True), "1a", "resign").game
    again = post(hers, "games", {"from_game": given_up.pk}).json()
    assert (again["kind"], again["relaxed"]) == ("practice", True)
    set_time("2030-05-02 12:00")
    assert not post(client_of(ben), "games", {"from_game": given_up.pk}).json()["relaxed"]
    assert 'name="relaxed" value="false"' not in hers.get("/daily/2030-05-01/").text

    closed = {"daily": "2030-05-01", "relaxed": True}
    assert post(hers, "games", closed).json()["id"] == again["id"]
    assert post(program_of(ada), "games", closed).json()["id"] != again["id"]
    guests = post(Client(), "games", closed)
    assert (guests.status_code, guests.json()["relaxed"]) == (201, True)
