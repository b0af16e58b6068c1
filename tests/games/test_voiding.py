"""What a player is told of a result that staff have voided, or restored."""

import pytest

from games.models import Game, Result
from games.play.endings import set_voided
from games.play.loaded import Play
from tests.factories import (
    admin_action,
    attempt,
    begin_now,
    casual,
    client_of,
    do,
    make_daily,
    make_race,
    make_user,
    post,
    streak_game,
    win,
)
from tests.modes.clubs.steps import inbox_of, make_club, make_event, play_round


def void(play, voided=True):
    set_voided(Result.objects.get(game=play.game), voided=voided, reason="A solver")


def in_a_race(user):
    race, (play, _) = make_race(user, make_user("cy"))
    begin_now(race)
    return Play.load(Game.objects.get(pk=play.game.pk))


def test_a_voided_daily_is_told_and_its_pages_say_so_until_it_is_restored(ada, root):
    daily, hers = make_daily(), client_of(ada)
    win(attempt(ada, daily), seconds=60)
    admin_action(root, "games/result", "void", Result.objects.get(), reason="A solver")
    assert inbox_of(ada) == [f"Staff voided a result of yours: {daily}."]
    assert ada.notices.get().url == daily.get_absolute_url()
    for path in ("/", "/daily/"):
        page = hers.get(path).text
        assert ("Staff voided your" in page, "You won in" in page) == (True, False)

    admin_action(root, "games/result", "restore", Result.objects.get(), reason="Fair after all")
    assert inbox_of(ada) == [f"Staff restored a result of yours: {daily}."]
    for path in ("/", "/daily/"):
        page = hers.get(path).text
        assert ("Staff voided your" in page, "You won in" in page) == (False, True)


def test_a_daily_that_was_given_up_and_then_voided_says_both(ada):
    void(do(attempt(ada, make_daily()), "1a", "resign"))
    page = client_of(ada).get("/daily/").text
    assert ("You gave this one up" in page, "Staff voided your" in page) == (True, True)


@pytest.mark.parametrize(
    ("begun", "title"), [(casual, "Deal 1"), (streak_game, "Win streak"), (in_a_race, "Race")]
)
def test_the_inbox_has_the_latest_decision_on_any_game_as_unread(ada, begun, title):
    play, hers = win(begun(ada), seconds=60), client_of(ada)
    for voided, done in ((True, "voided"), (False, "restored"), (True, "voided")):
        void(play, voided)
        notice = ada.notices.get(is_read=False)
        assert inbox_of(ada) == [f"Staff {done} a result of yours: {title}."]
        assert hers.get(notice.url).status_code == hers.get("/inbox/").status_code == 200


def test_an_event_round_is_told_once_and_a_guest_has_no_inbox(client, ada):
    void(play_round(ada, make_event(make_club(ada)), seconds=60))
    game = Game.objects.get(pk=post(client, "games", {"deal": 1}).json()["id"])
    void(win(Play.load(game)))
    assert [notice.kind for notice in ada.notices.all()] == ["event_voided"]
