"""What the home page shows, and to whom."""

import datetime as dt
import re

import pytest

from accounts.models import User
from accounts.relations import follow
from games.dealing import dailies
from games.models import Result
from modes.clubs import joining
from modes.duels.challenges import challenge
from modes.duels.models import Duel
from modes.lessons.models import Attempt
from tests.factories import (
    as_visitor,
    attempt,
    casual,
    client_of,
    do,
    make_daily,
    make_user,
    play_streak,
    post,
    win,
)
from tests.modes.clubs.steps import DAY, make_club, make_event, play_round
from tests.modes.puzzles import steps


@pytest.fixture(autouse=True)
def daily(db):
    return make_daily()


def home(user):
    return client_of(user).get("/").text


def part(page, start, end="</section>"):
    return page.partition(start)[2].partition(end)[0]


def waiting_for(user):
    return part(home(user), 'id="continue"')


def streak_of(user):
    return part(part(home(user), "<strong>Win streak"), "<small>", "</small>").strip()


def followed_by(user):
    (path,) = re.findall('data-fragment="([^"]+)"', home(user))
    return client_of(user).get(path).text


def test_a_new_site_shows_cards_and_no_table(client):
    page = client.get("/").text
    assert page.count('class="board-picture"') == 2
    assert "Learn to play" in page
    assert "<table" not in page
    assert "Being played now" not in page


def test_a_guest_who_has_played_is_spared_the_welcome(client):
    assert "played together" in client.get("/").text
    post(client, "games", {"deal": 1})
    assert "played together" not in client.get("/").text


def test_a_newcomer_is_told_that_todays_deal_takes_an_account(client):
    page = client.get("/").text
    assert "Today's deal takes an account" in part(page, 'class="lead"', "</p>")
    assert "takes an account" in part(page, 'id="own-result"', "</li>")


def test_only_someone_with_an_unfinished_game_is_told_to_pick_it_up(ada):
    assert "Pick up where" not in home(ada)
    play = do(casual(ada), "1a")
    assert "Pick up where" in home(ada)
    do(play, "resign")
    assert "Pick up where" not in home(ada)


def test_a_guest_is_still_offered_the_lessons(client):
    post(client, "games", {"deal": 1})
    assert "Lesson 1 of 10" in client.get("/").text


def test_a_learner_is_offered_their_next_lesson_for_two_weeks(ada, set_time):
    set_time("2030-05-01 12:00")
    make_daily()
    assert "Lesson" not in waiting_for(ada)
    post(client_of(ada), "games", {"lesson": "home"})
    assert "Lesson 1 of 10" in waiting_for(ada)
    Attempt.objects.update(done_at=dt.datetime.now(dt.UTC))
    assert "Lesson 2 of 10" in waiting_for(ada)
    set_time("2030-05-15 12:01")
    make_daily()
    assert "Lesson" not in waiting_for(ada)


def test_the_daily_is_shown_once_at_each_stage(ada, ben, daily):
    win(attempt(ben, daily), seconds=50)
    assert f'name="daily" value="{daily.date}"' in waiting_for(ada)
    play = do(attempt(ada, daily), "1a")
    assert waiting_for(ada).count(play.game.get_absolute_url()) == 1
    assert "Your clock is running" in waiting_for(ada)
    win(do(play, "undo"), seconds=60)
    assert "You won in 1:00.0 · #2 of 2" in waiting_for(ada)
    assert "1-day streak" in waiting_for(ada)


@pytest.mark.parametrize("ending", ["lapses", "rival is banned", "rival is deleted"])
def test_a_challenge_waits_only_while_it_can_be_answered(ada, ben, ending):
    challenge(as_visitor(ben), "ada")
    assert "ben challenges you" in waiting_for(ada)
    assert "challenges you" not in waiting_for(ben)
    if ending == "lapses":
        Duel.objects.update(open_until=dt.datetime.now(dt.UTC))
    elif ending == "rival is banned":
        User.objects.filter(pk=ben.pk).update(is_active=False)
    else:
        ben.delete()
    assert "challenges you" not in waiting_for(ada)


def test_an_events_rounds_wait_for_its_members_until_they_are_played(ada, ben):
    make_event(None, name="For all", lasts=DAY / 2)
    event = make_event(club := make_club(ada), name="<Cup>", deals=2)
    make_event(club, name="Later", opens_in=DAY)
    assert re.findall("<strong>(For all|&lt;Cup&gt;|Later)<", waiting_for(ada)) == [
        "&lt;Cup&gt;",
        "For all",
    ]
    assert "Cup" not in waiting_for(ben)
    joining.join(ben.pk, club.invitation.key)
    play_round(ben, event, 1)
    assert "1 round to play" in waiting_for(ben)
    play_round(ben, event, 2)
    assert "Cup" not in waiting_for(ben)
    assert "2 rounds to play" in waiting_for(ada)


def test_an_event_is_there_during_its_countdown(ada, ben, set_time):
    set_time("2030-05-01 12:00")
    make_daily()
    make_event(make_club(ada), opens_in=dt.timedelta(minutes=2), time_zone="Europe/Paris")
    assert re.search("Opens at <time.*>14:02, Paris time<", waiting_for(ada))
    assert "Cup" not in waiting_for(ben)
    set_time("2030-05-01 12:02")
    assert "3 rounds to play" in waiting_for(ada)


def test_the_win_streak_is_of_the_variant_last_played(ada):
    play_streak(ada, "wwlw")
    assert streak_of(ada) == "1 in a row, and your best is 2"
    play_streak(ada, "l")
    assert streak_of(ada) == "Your best is 2"
    play_streak(ada, "w", "8x6")
    assert streak_of(ada) == "1 in a row, and your best is 1, with 6 free cells"


def test_the_puzzle_of_the_day_says_how_it_went(ada, ben):
    steps.attempt(client_of(ada), "daily", "resign")
    assert "You missed" in home(ada)
    assert "Solve today's puzzle" in home(ben)


def test_followed_players_show_their_latest_win_and_no_spoiler(ada, ben, daily):
    win(casual(make_user("stranger")))
    win(casual(ben), seconds=1)
    assert not followed_by(ada)
    follow(ada, ben)
    latest = win(casual(ben), seconds=2).game
    assert re.findall(r"/games/(\w+)/replay/", followed_by(ada)) == [latest.pk]
    assert "face-down" not in followed_by(ada)

    win(attempt(ben, daily), seconds=3)
    assert "face-down" in followed_by(ada)
    assert "/replay/" not in followed_by(ada)
    assert f"{dailies.today():%A}'s daily, won in 0:03.0" in followed_by(ada)


@pytest.mark.parametrize("change", ["voided", "banned", "private", "old"])
def test_a_followed_players_win_can_go(ada, ben, change, set_time):
    set_time("2030-05-01 12:00")
    make_daily()
    follow(ada, ben)
    win(casual(ben))
    assert followed_by(ada)
    if change == "voided":
        Result.objects.update(voided=True)
    elif change == "old":
        set_time("2030-05-08 12:01")
        make_daily()
    else:
        field = "is_active" if change == "banned" else "shows_casual_games"
        User.objects.filter(pk=ben.pk).update(**{field: False})
    assert not followed_by(ada)


def test_live_boards_leave_out_an_open_daily_and_ones_own(ada, ben, daily):
    shown = do(casual(make_user("cy")), "1a").game
    do(attempt(ben, daily), "1a")
    do(casual(ada), "1a")
    assert re.findall(r'data-game="(\w+)"', home(ada)) == [shown.pk]


@pytest.mark.parametrize(
    ("path", "section", "tab"),
    [
        ("/", "Play", None),
        ("/streak/", "Play", None),
        ("/games/", "Play", None),
        ("/deals/1/", "Play", None),
        ("/deals/0/solution/", "Play", None),
        ("/import/", "Play", None),
        ("/daily/", "Daily", "Today&#x27;s deal"),
        ("/daily/2020-01-01/", "Daily", None),
        ("/daily/2020-01-01/solution/", "Daily", None),
        ("/leaderboards/", "Daily", "Leaderboards"),
        ("/duels/", "Race", "Duel"),
        ("/leaderboards/ratings/", "Race", "Ratings"),
        ("/puzzles/", "Puzzles", "Puzzles"),
        ("/clubs/", "Clubs", "Clubs"),
        ("/players/", "Clubs", "Find a player"),
        ("/live/", "Race", "Rooms and live"),
        ("/learn/", "Puzzles", "Lessons"),
        ("/learn/cells/", "Puzzles", None),
        ("/events/", "Clubs", "Events"),
        ("/help/", None, None),
    ],
)
def test_the_navigation_says_where_a_page_is(client, path, section, tab):
    page = client.get(path).text
    for start, expected in (('class="sections"', section), ('section-pages"', tab)):
        current = re.findall(r"(?s)aria-current.*?>([^<>]+)</a>", part(page, start, "</nav>"))
        assert current == ([expected] if expected else [])


def test_only_staff_get_a_link_to_the_admin(ada, root):
    assert 'href="/admin/"' in home(root)
    assert 'href="/admin/"' not in home(ada)
