"""Who wins, what it does to ratings, and who is told."""

import datetime as dt

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from accounts.models import User
from games.models import Flag, Result
from games.play.deadlines import settle_due
from games.play.endings import set_voided
from leaderboards.models import Rating, RatingChange
from modes.duels import deciding
from modes.duels.models import Duel, Side
from tests.factories import admin_action, client_of, do, do_game_jobs, do_jobs, make_user
from tests.modes.duels.steps import (
    audit,
    end,
    inbox_of,
    live_duel,
    move_back,
    play_of,
    rated_duel,
    rating,
    recording_of,
    seek,
    state,
)

pytestmark = pytest.mark.django_db


def summary(user, duel_id):
    found = state(user, duel_id)
    return found["phase"], found["outcome"], found["rated"], found["rating_change"]


def void(user, duel_id, voided=True):
    result = Result.objects.get(game=state(user, duel_id)["game"])
    set_voided(result, voided=voided, reason="A test")


def test_the_faster_win_takes_it_and_both_ratings_move_once(ada, ben):
    duel_id = live_duel(ada, ben)
    end(ada, duel_id, 72.3)
    assert (summary(ada, duel_id), rating(ada)) == (("waiting", None, True, None), (1500, 0))
    end(ben, duel_id, 60)
    deciding.settle_due()
    assert summary(ben, duel_id) == ("over", "won", True, 111)
    assert summary(ada, duel_id) == ("over", "lost", True, -111)
    assert (rating(ben), rating(ada)) == ((1611, 1), (1389, 1))
    assert inbox_of(ada) == [
        "Your duel with ben is over. They won by 12.3 seconds. Your rating: \N{MINUS SIGN}111."
    ]
    assert inbox_of(ben) == []
    page = client_of(ben).get(f"/duels/{duel_id}/").text
    assert "You beat ada by 12.3 seconds." in page
    assert (page.count("<polyline"), page.count("/replay/")) == (2, 2)
    audit()


def test_without_a_win_it_goes_by_cards_home_and_can_be_drawn(ada, ben):
    drawn = live_duel(ada, ben)
    for user in (ada, ben):
        end(user, drawn, None)
    assert summary(ada, drawn) == summary(ben, drawn) == ("over", "drawn", True, 0)

    play = play_of(ada, duel_id := live_duel(ada, ben))
    for move in play.game.layout.solution.split():
        if not play.history.position.cards_home:
            do(play, move)
    do(play, "resign")
    end(ben, duel_id, None)
    assert "You won on cards home, 1 to 0." in inbox_of(ada)[0]
    audit()


def test_two_who_are_never_online_together_have_a_rated_duel(ada, ben):
    duel_id = recording_of(ada, 200)
    end(ben, seek(ben), 290)
    assert summary(ada, duel_id) == ("over", "won", True, 111)
    assert state(ada, duel_id)["rival"] == {"kind": "recording", "name": "ben"}
    assert inbox_of(ada) == ["ben raced your attempt. You won by 1:30.0. Your rating: +111."]
    client = client_of(ada)
    (entry,) = client.get("/api/v1/me/inbox").json()["entries"]
    assert "You first played this deal against" in client.get(entry["url"]).text
    assert client.get("/api/v1/me/inbox").json()["unread"] == 0
    audit()


def test_a_rival_who_never_comes_loses_at_the_deadline(ada, ben):
    duel_id = live_duel(ada, ben)
    end(ada, duel_id, 60)
    move_back(duel_id, minutes=15)
    settle_due()
    assert (rating(ada), rating(ben)) == ((1611, 1), (1389, 1))
    assert "They won as the only one to finish." in inbox_of(ben)[0]


@pytest.mark.parametrize("has_finished", [True, False])
def test_a_deleted_rival_keeps_their_outcome_and_moves_no_rating(ada, ben, has_finished):
    duel_id = live_duel(ada, ben)
    if has_finished:
        end(ben, duel_id, 30)
    ben.delete()
    assert state(ada, duel_id)["rival"]["name"] == "A deleted player"
    end(ada, duel_id, 60)
    assert summary(ada, duel_id) == ("over", "lost" if has_finished else "won", False, None)
    assert "an account was closed" in client_of(ada).get(f"/duels/{duel_id}/").text
    audit()


def test_a_deletion_ends_the_wait_and_changes_nothing_that_was_decided(ada, ben):
    decided, waiting = rated_duel(ben, ada), live_duel(ada, ben)
    end(ada, waiting, 60)
    ben.delete()
    do_jobs(deciding.settle_soon)
    assert inbox_of(ada)[0].startswith("Your duel with a deleted player is over. You won")
    assert (summary(ada, decided), rating(ada)) == (("over", "lost", True, -111), (1389, 1))
    audit()


def test_a_ban_ends_the_rivals_wait_with_nobody_asking(ada, ben):
    end(ada, duel_id := live_duel(ada, ben), 60)
    ben.is_active = False
    ben.save()
    do_jobs(deciding.settle_soon)
    assert Duel.objects.get(pk=duel_id).closed_at


def test_a_banned_player_takes_no_points_and_is_nobodys_recording(ada, ben):
    recording_of(ben)
    duel_id = recording_of(ben, 10)
    taken = seek(ada)
    User.objects.filter(pk=ben.pk).update(is_active=False)
    end(ada, taken, 500)
    assert (summary(ada, taken), rating(ada)) == (("over", "lost", False, None), (1500, 0))
    assert state(ada, seek(ada))["phase"] == "seeking"
    deciding.settle_due()
    assert Duel.objects.get(pk=duel_id).unmatched == "withdrawn"
    audit()


def test_nobody_waits_for_a_banned_rivals_deadline(ada, ben):
    end(ada, duel_id := live_duel(ada, ben), 60)
    User.objects.filter(pk=ben.pk).update(is_active=False)
    assert summary(ada, duel_id) == ("over", "won", False, None)
    audit()


def test_voiding_a_win_gives_the_points_back_and_restoring_takes_them_again(ada, ben):
    duel_id = rated_duel(ada, ben)
    later = rated_duel(make_user("cy"), ben)
    before = rating(ben)
    for _ in range(2):
        void(ada, duel_id)
    assert (rating(ada), rating(ben)) == ((1500, 0), (before[0] + 111, 1))
    assert summary(ben, duel_id) == ("over", None, False, None)
    assert summary(ben, later)[1] == "lost"
    assert inbox_of(ben) == ["Staff voided your duel with ada. Your rating: +111."]
    assert inbox_of(ada)[0] == "Staff voided your duel with ben. Your rating: \N{MINUS SIGN}111."
    audit()
    void(ada, duel_id, voided=False)
    assert (rating(ada), rating(ben), summary(ben, duel_id)[3]) == ((1611, 1), before, -111)
    assert inbox_of(ben) == ["Staff restored your duel with ada. Your rating: \N{MINUS SIGN}111."]
    audit()
    void(ada, duel_id)
    assert inbox_of(ben) == ["Staff voided your duel with ada. Your rating: +111."]


def test_both_are_told_when_an_unrated_duel_loses_its_outcome_and_gets_it_back(ada, ben):
    Duel.objects.filter(pk=(duel_id := live_duel(ada, ben))).update(is_rated=False)
    end(ada, duel_id, 60)
    end(ben, duel_id, None)
    for voided, done in ((True, "voided"), (False, "restored")):
        void(ada, duel_id, voided)
        assert inbox_of(ada)[0] == f"Staff {done} your duel with ben."
        assert inbox_of(ben) == [f"Staff {done} your duel with ada."]


def test_a_void_that_changes_no_outcome_is_told_to_its_player_alone(ada, ben):
    void(ben, lost := rated_duel(ada, ben))
    void(ben, recording_of(ben))
    assert inbox_of(ben) == ["Staff voided your attempt in a duel."] * 2
    void(ben, lost, voided=False)
    assert inbox_of(ben) == [
        f"Staff {done} your attempt in a duel." for done in ("restored", "voided")
    ]
    assert not [text for text in inbox_of(ada) if "Staff" in text]


def test_voiding_a_loss_gives_nothing_back(ada, ben):
    void(ben, duel_id := rated_duel(ada, ben))
    assert (summary(ben, duel_id), rating(ben)) == (("over", "lost", True, -111), (1389, 1))


def test_a_recording_that_is_voided_costs_nobody_anything(ada, ben):
    taken, waiting = recording_of(ada, 10), recording_of(ada, 10)
    seek(ben)
    for duel_id in (taken, waiting):
        void(ada, duel_id)
    end(ben, taken, 60)
    assert (summary(ben, taken), rating(ben)) == (("over", None, False, None), (1500, 0))
    assert state(ada, waiting)["unmatched"] == "withdrawn"
    audit()
    void(ada, taken, voided=False)
    assert rating(ben) == (1389, 1)
    audit()


def test_staff_find_a_mechanical_win_in_the_flagged_wins_and_void_it_there(ada, ben, root):
    duel_id = recording_of(ada, 2)
    end(ben, seek(ben), None)
    do_game_jobs()
    (flag,) = Flag.objects.all()
    assert "Duel, 0:02.0" in client_of(root).get("/admin/reports/case/?game__kind__exact=duel").text
    assert "ada won +111" in client_of(root).get(f"/admin/duels/duel/?q={flag.pk}").text
    assert client_of(root).get(f"/admin/duels/duel/{duel_id}/change/").status_code == 200
    admin_action(root, "reports/case", "void", flag.result.game.case_set.get(), reason="A solver")
    assert rating(ben) == (1500, 0)


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda: Rating.objects.update(value=F("value") + 1), "works out as 1611"),
        (lambda: Rating.objects.update(games=2), "after 2 games"),
        (lambda: RatingChange.objects.update(points=5), "recorded as +5"),
        (lambda: RatingChange.objects.all().delete(), "should have moved a rating"),
        (lambda: Side.objects.update(outcome="won"), "its games give 'lost'"),
        (lambda: Side.objects.update(rating_change=7), "shows 7 points"),
        (lambda: Duel.objects.update(is_rated=False), "should not have moved a rating"),
    ],
)
def test_the_audit_names_what_was_tampered_with(ada, ben, capsys, tamper, finding):
    rated_duel(ada, ben)
    tamper()
    with pytest.raises(CommandError):
        call_command("audit")
    assert finding in capsys.readouterr().out


def test_the_board_takes_ten_duels_and_a_recent_one(ada, ben, client, set_time, time_machine):
    def board():
        entries = client.get("/api/v1/leaderboards/ratings").json()["entries"]
        return [(entry["username"], entry["value"]) for entry in entries]

    set_time("2030-05-01 12:00")
    for _ in range(9):
        rated_duel(ada, ben)
    assert board() == []
    assert client.get("/api/v1/players/ADA").json()["rating"]["provisional"]
    rated_duel(ben, ada)
    assert board() == [("ada", rating(ada)[0]), ("ben", rating(ben)[0])]
    assert client.get("/api/v1/players/ada").json() == {
        "username": "ada",
        "picture": None,
        "picture_url": None,
        "rating": {"value": rating(ada)[0], "games": 10, "provisional": False},
        "won_together": 0,
    }
    profile = client_of(ben).get("/players/ada/").text
    assert "you have won 1 and lost 9" in profile
    assert "duel by duel: from 1500" in profile
    time_machine.shift(dt.timedelta(days=30, minutes=2))
    assert board() == []
