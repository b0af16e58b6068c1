"""What the home page shows, and to whom."""

import datetime as dt
import json
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.relations import block, follow
from accounts.visitors import Visitor
from games.access import listings
from games.dealing import dailies
from games.engine.deals import numbered_deal
from games.models import Game, Result
from games.solver.solving import difficulty_of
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
    program_of,
    win,
)
from tests.modes.clubs.steps import DAY, begin, make_club, make_event, play_round
from tests.modes.tables.steps import go_away, make_table


@pytest.fixture(autouse=True)
def daily(db):
    return make_daily()


def home(user):
    return client_of(user).get("/").text


def part(page, start, end="</section>"):
    return page.partition(start)[2].partition(end)[0]


def waiting_for(user):
    return part(home(user), 'id="continue"', 'id="rooms"')


def figures_of(client):
    figures = part(client.get("/").text, 'id="own-figures"', "</dl>")
    return dict(re.findall(r"<dt>(.*?)</dt>\s*<dd>(.*?)</dd>", re.sub("</?small>", "", figures)))


def followed_by(user):
    return part(home(user), 'id="followed"')


def test_a_newcomer_is_dealt_an_easy_game_and_nothing_is_stored(client):
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/").text
    assert all(query["sql"].startswith("SELECT") for query in queries)
    deal = int(re.search(r'name="deal" value="(\d+)"', part(page, 'id="first-game"'))[1])
    assert difficulty_of(numbered_deal(deal)) == "easy"
    assert "Learn to play" in page
    assert "With a free account" in page
    assert "Playing now" not in page


def test_a_guest_who_has_played_is_no_newcomer(client):
    post(client, "games", {"deal": 1})
    page = client.get("/").text
    assert "first-game" not in page
    assert "Play now" in page


def test_the_next_game_is_the_one_last_played_and_shows_its_cards(ada):
    assert "Play now" in waiting_for(ada)
    do(casual(ada, 2), "1a")
    play = do(casual(ada), "1a")
    assert "Continue Deal 1" in waiting_for(ada)
    assert "All 2 unfinished games" in waiting_for(ada)
    cards = json.loads(unescape(part(waiting_for(ada), 'data-cards="', '"')))
    assert cards["cells"] == ["6S", None, None, None]
    do(play, "resign")
    assert "Continue Deal 2" in waiting_for(ada)
    assert "unfinished games" not in waiting_for(ada)


def test_a_round_whose_clock_has_not_started_shows_no_cards(ada):
    Game.objects.filter(pk=begin(ada, make_event(make_club(ada))).game.pk).update(is_unseen=True)
    assert "Continue" in waiting_for(ada)
    assert "data-cards" not in waiting_for(ada)


def test_a_players_figures_are_their_wins_and_their_streaks(ada, ben, daily):
    win(casual(ben))
    assert figures_of(client_of(ada)) == {}
    win(attempt(ada, daily))
    assert figures_of(client_of(ada)).keys() >= {"Game won", "Daily streak"}
    play_streak(ada, "wwlw")
    Result.objects.filter(game=win(casual(ada)).game).update(voided=True)
    assert figures_of(client_of(ada)) == {
        "Games won": "4",
        "Win rate": "80%",
        "Won this week Last week: 0": "4",
        "Daily streak": "1",
    }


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


def test_the_daily_is_shown_once_at_each_stage(ada, daily):
    assert f'name="daily" value="{daily.date}"' in waiting_for(ada)
    play = do(attempt(ada, daily), "1a")
    assert waiting_for(ada).count(play.game.get_absolute_url()) == 1
    assert "Your clock is running" in waiting_for(ada)
    win(do(play, "undo"), seconds=60)
    assert f"You won in {play.history.moves} moves" in waiting_for(ada)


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
    play_streak(ada, "ww")
    play_streak(ada, "w", "8x6")
    assert "1 in a row" in home(ada)
    assert "/streak/?variant=8x6" in home(ada)


def test_followed_players_show_their_latest_win_and_no_spoiler(ada, ben, daily):
    win(casual(make_user("stranger")))
    win(casual(ben), seconds=1)
    assert not followed_by(ada)
    follow(ada, ben)
    latest = win(casual(ben), seconds=2).game
    assert re.findall(r"/games/(\w+)/replay/", followed_by(ada)) == [latest.pk]

    win(attempt(ben, daily), seconds=3)
    assert "/replay/" not in followed_by(ada)
    assert f"Won {dailies.today():%A}'s daily" in followed_by(ada)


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


def playing_now(client):
    return part(part(client.get("/").text, 'id="playing-now"'), 'live-now">', "</h2>").strip()


def test_each_other_person_who_is_playing_counts_once(ada, ben, client, set_time):
    set_time("2030-05-01 12:00")
    make_daily()
    do(casual(ada), "1a")
    post(program_of(make_user("has-a-bot")), "games", {"deal": 1})
    Game.objects.filter(pk=casual(ben).game.pk).update(player=None, bot_name="Bot")
    casual(make_user("banned", is_active=False))
    assert playing_now(client_of(ada)) == ""
    post(client, "games", {"deal": 1})
    assert playing_now(client_of(ada)) == "1 other person is playing now"
    make_table(ben, make_user("cy"), away := make_user("away"))
    go_away(away)
    casual(ben)
    casual(make_user("shy", may_be_watched=False))
    assert playing_now(client_of(ada)) == playing_now(client) == "4 people are playing now"
    set_time("2030-05-01 12:04")
    assert playing_now(client_of(ada)) == ""


def test_someone_who_goes_on_with_last_weeks_game_is_playing(ada, ben, set_time):
    set_time("2030-05-01 12:00")
    follow(ada, ben)
    play = do(casual(ben), "1a")
    set_time("2030-05-08 12:00")
    do(play, "2b")
    assert playing_now(client_of(ada)) == "1 other person is playing now"
    assert "Playing now" in followed_by(ada)


def test_a_followed_player_can_be_watched_unless_that_is_a_spoiler(ada, ben, daily, monkeypatch):
    follow(ada, ben)
    game = do(casual(ben), "1a").game
    monkeypatch.setattr(listings, "MOST_TO_WATCH", 1)  # so that two strangers fill the Live page
    for name in ("cy", "di"):
        casual(make_user(name))
    assert re.findall(r"/games/(\w+)/watch/", followed_by(ada)) == [game.pk]
    theirs = do(attempt(ben, daily), "1a").game
    assert "Play yours first" in followed_by(ada)
    assert theirs.pk not in home(ada)
    do(attempt(ada, daily), "resign")
    assert f"/games/{theirs.pk}/watch/" in followed_by(ada)


@pytest.mark.parametrize("change", ["unwatched", "blocked", "private"])
def test_a_followed_player_is_not_always_shown_as_playing(ada, ben, change):
    follow(ada, ben)
    casual(ben)
    assert "Playing now" in followed_by(ada)
    if change == "unwatched":
        User.objects.filter(pk=ben.pk).update(may_be_watched=False)
    elif change == "blocked":
        block(ada, ben)
    else:
        Game.objects.update(public=False)
    assert not followed_by(ada)


def test_followed_players_who_are_not_playing_cost_no_query(
    ada, ben, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr("core.caching.LAG_SECONDS", 60)
    casual(make_user("stranger"))
    assert listings.games_to_watch(Visitor())
    with django_assert_num_queries(0):
        assert listings.games_of_followed(as_visitor(ada), {ben.pk}) == []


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
        ("/friend/", "Friends", "Play a friend"),
        ("/duels/", "Friends", "Play anyone"),
        ("/leaderboards/ratings/", "Daily", "Leaderboards"),
        ("/leaderboards/streaks/", "Daily", "Leaderboards"),
        ("/puzzles/", "Puzzles", "Puzzles"),
        ("/clubs/", "Clubs", "Clubs"),
        ("/players/", "Clubs", "Find a player"),
        ("/live/", "Friends", "Live"),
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
