"""Badges and medals: the rules, who sees them, where they show, and the copy that is kept."""

import datetime as dt
import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.dealing.practice import start_from, start_import
from games.models import Game, Layout, Unranked
from games.play import marks
from games.play.endings import set_voided
from games.play.loaded import Play
from modes.duels.challenges import challenge
from modes.races.mode import RACE
from profiles.badges import counts, earning, keeping
from profiles.badges.counting import Scope
from profiles.badges.earning import earned_by
from profiles.badges.table import BADGES
from profiles.models import KeptAwards
from tests.factories import (
    as_visitor,
    attempt,
    casual,
    client_of,
    do,
    make_daily,
    post,
    program_of,
    utc,
    win,
)
from tests.modes.duels import steps as duels
from tests.modes.lessons.steps import Learner, pass_drill
from tests.modes.puzzles import steps as puzzles
from tests.profiles.steps import day, store, store_dailies, store_lessons, store_puzzles
from tests.profiles.test_download import download
from tests.reference import solution

pytestmark = pytest.mark.django_db

BY_SLUG = {badge.slug: badge for badge in BADGES}


@pytest.fixture(autouse=True)
def long_afterwards(time_machine):
    time_machine.move_to(utc("2031-05-10 12:00"), tick=True)


def store_a_loss_and_a_win(user, days):
    store(user, [-1], status="resigned", deal=500)
    return store(user, days, deal=500)


# For each thing that is counted, how to make up one of it on each of some days.
MAKERS = {
    counts.ANY_WINS: store,
    counts.WINS: store,
    counts.DAILIES: store_dailies,
    counts.DAILY_STREAK: store_dailies,
    counts.LESSONS: store_lessons,
    counts.PUZZLES: store_puzzles,
    counts.WINS_IN_VARIANTS: lambda user, days: store(user, days, variant="8x6"),
    counts.WINS_IN_COMPANY: lambda user, days: store(user, days, RACE),
    counts.HARD_WINS: lambda user, days: store(
        user, days, layouts=[Layout.objects.create(difficulty="hard")]
    ),
    counts.WINS_AFTER_A_LOSS: store_a_loss_and_a_win,
    counts.PERFECT_GAMES: lambda user, days: store(
        user, days, layouts=[Layout.objects.create(par=90, par_at_least=90)]
    ),
    counts.FIRST_HUNDRED_DEALS: lambda user, days: store(user, days, deal=lambda n: 100 - n),
}


def earned(client, name="ada"):
    entries = client.get(f"/api/v1/players/{name}/badges").json()["entries"]
    return {entry["slug"]: dt.datetime.fromisoformat(entry["earned_at"]) for entry in entries}


def shown_after(client, game_id):
    return re.findall(
        "<figcaption>(.*)</figcaption>", client.get(f"/games/{game_id}/progress/").text
    )


def so_far(user, slug):
    return next(n for badge, n, _ in keeping.awards_of(user, user.pk).badges if badge.slug == slug)


@pytest.mark.parametrize("badge", BADGES, ids=BY_SLUG)
def test_each_badge_is_earned_by_a_players_own_games_and_lost_by_a_void(ada, badge, monkeypatch):
    if badge.goal > 100:  # thousands of games take seconds to make
        badge = badge._replace(goal=101)
        for module in (earning, keeping):
            monkeypatch.setattr(module, "BADGES", [badge])
    assert finders.find(f"img/badges/{badge.slug}.svg")
    *before, last = MAKERS[badge.counted](ada, range(badge.goal))
    hers, row = client_of(ada), Game.objects.filter(pk=last.pk)
    assert earned(hers)[badge.slug] == day(badge.goal - 1)
    assert badge in earned_by(last)
    assert not before or badge not in earned_by(before[-1])

    set_voided(last.result, voided=True, reason="Copied")
    assert badge.slug not in earned(hers)
    set_voided(last.result, voided=False, reason="")
    assert earned(hers)[badge.slug] == day(badge.goal - 1)

    honest = row.values("imported", "given_moves", *marks.fields_for(Unranked.BOT)).get()
    for fault in (marks.fields_for(Unranked.BOT), {"imported": True}, {"given_moves": 1}):
        row.update(**honest | fault)
        assert len(badge.counted.tally(Scope(ada.pk), badge.goal).steps) == badge.goal - 1, fault


def test_every_way_to_a_badge_leads_somewhere(ada):
    hers = client_of(ada)
    for way in {badge.counted.way for badge in BADGES}:
        if way.url:
            assert hers.get(re.sub(r"^\?", "/players/ada/?", str(way.url))).status_code == 200
        else:
            assert hers.post("/games/new/", {way.field: way.value})["Location"].startswith(
                "/games/"
            )


def test_imports_tokens_and_games_begun_part_way_earn_nothing(ada, ben):
    visitor, line = as_visitor(ada), solution(1)
    imported = start_import(visitor, "#1\n" + " ".join(line), "explicit").game
    win(Play.load(start_from(visitor, imported.pk).game))
    do(Play.load(start_from(visitor, win(casual(ben)).game.pk, len(line) - 1).game), line[-1])
    win(Play.load(Game.objects.get(pk=post(program_of(ada), "games", {"deal": 1}).json()["id"])))
    joined = casual(ada)
    marks.mark(Game.objects.get(pk=joined.game.pk), Unranked.BOT)
    win(joined)
    puzzle = do(puzzles.start(client_of(ada), puzzles.store(puzzles.TWO_WAYS).pk), "resign")
    do(Play.load(start_from(visitor, puzzle.game.pk).game), "13", "15", "finish")
    assert pass_drill(program_of(ada), "cells")["status"] == "done"

    assert ada.results.filter(status="won").count() == 6
    assert (earned(client_of(ada)), so_far(ada, "10-lessons")) == ({}, 0)


def test_the_same_deal_daily_or_lesson_counts_once(ada):
    store(ada, range(3), deal=7)
    store(ada, [3], deal=8, variant="8x6")
    store(ada, [4], deal=101)
    for _ in range(2):
        store_dailies(ada, [5])
        store_lessons(ada, [6])
    slugs = ("first-hundred", "365-dailies", "10-lessons", "10-wins")
    assert [so_far(ada, slug) for slug in slugs] == [1, 1, 1, 5]


def test_a_deal_is_won_at_last_only_after_it_was_lost(ada):
    store(ada, [0], deal=5)
    store(ada, [1], deal=5, status="resigned")
    store(ada, [2], deal=5, variant="8x6")
    store_dailies(ada, [3], status="resigned")
    assert "won-at-last" not in earned(client_of(ada))
    store_dailies(ada, [3], finished_at=day(9))
    assert earned(client_of(ada))["won-at-last"] == day(9)


def test_a_streak_is_reached_by_the_win_that_joins_it_up_but_not_by_one_too_late(
    ada, ben, set_time
):
    for user, hours in ((ada, 1), (ben, 24)):
        store_dailies(user, [0, 1, 2, 3, 4, 6])
        store_dailies(user, [5], finished_at=day(6) + dt.timedelta(hours=hours))
    assert earned(client_of(ada))["week-streak"] == day(6) + dt.timedelta(hours=1)
    set_time("2020-01-08 13:00")
    assert ("week-streak" in earned(client_of(ben), "ben"), so_far(ben, "week-streak")) == (
        False,
        1,
    )


def test_a_challenge_is_company_even_once_the_rival_has_gone_but_a_bot_is_not(ada, ben):
    duels.recording_of(ada)
    assert "good-company" not in earned(client_of(ada))
    duel_id = challenge(as_visitor(ada), "ben").id
    duels.end(ada, duel_id, 60)
    assert "good-company" in earned(client_of(ada))
    assert "good-company" not in earned(client_of(ben))  # its date would give away the time to beat
    ben.delete()
    KeptAwards.objects.all().delete()
    assert "good-company" in earned(client_of(ada))


def test_a_month_has_one_medal_and_each_win_keeps_the_one_that_it_reached(ada):
    games, hers = store_dailies(ada, range(38)), client_of(ada)
    medals = [
        entry
        for entry in hers.get("/api/v1/players/ada/badges").json()["entries"]
        if "medal" in entry["name"]
    ]
    assert [list(entry.values()) for entry in medals] == [
        ["gold-2020-01", "Gold medal, January 2020", "2020-01-31T12:00:00Z"],
        ["bronze-2020-02", "Bronze medal, February 2020", "2020-02-07T12:00:00Z"],
    ]
    assert [shown_after(hers, games[index].pk) for index in (6, 7, 19)] == [
        ["Bronze medal, January 2020", "Badge: Seven days running"],
        [],
        ["Silver medal, January 2020"],
    ]
    (again,) = store_dailies(ada, [19], finished_at=day(20))
    assert shown_after(hers, again.pk) == []
    set_voided(games[3].result, voided=True, reason="Copied")
    assert [slug for slug in earned(hers) if "2020-01" in slug] == ["silver-2020-01"]


def test_a_stranger_learns_nothing_of_hidden_games(client, ada):
    store_dailies(ada, range(7))
    store_lessons(ada, range(10))
    ranked = win(attempt(ada, make_daily())).game
    everything = earned(client_of(ada))
    assert earned(client) == everything
    assert {"bronze-2020-01", "10-lessons"} < everything.keys()

    client_of(ada).post("/accounts/", {"may_be_watched": "on"})
    assert earned(client).keys() == {"first-win", "first-daily"}
    assert min(earned(client).values()) > ranked.started_at - dt.timedelta(seconds=1)
    assert "medal" not in client.get("/players/ada/").text
    assert earned(client_of(ada)) == everything
    User.objects.update(is_active=False)
    assert client.get("/api/v1/players/ada/badges").status_code == 404


def test_a_guests_win_earns_its_badge_once_they_sign_in(ada):
    guest = Client()
    game = Game.objects.get(pk=post(guest, "games", {"deal": 1}).json()["id"])
    win(Play.load(game))
    assert (shown_after(guest, game.pk), earned(guest)) == ([], {})
    guest.force_login(ada)
    assert (shown_after(guest, game.pk), list(earned(guest))) == (
        ["Badge: First win"],
        ["first-win"],
    )


def test_a_badge_shows_after_its_own_game_alone_and_is_in_the_download(ada, ben):
    hers = client_of(ada)
    assert earned(hers) == {}
    first, second = (win(casual(ada)).game.pk for _ in range(2))
    assert [shown_after(hers, pk) for pk in (first, second)] == [["Badge: First win"], []]
    assert shown_after(client_of(ben), first) == []
    assert [line["name"] for line in download(ada)["badges.jsonl"]] == ["First win"]
    assert duels.inbox_of(ada) == []


def test_a_lesson_and_a_puzzle_earn_theirs_though_their_games_go_on(ada, ben):
    store_lessons(ada, range(9))
    store_puzzles(ada, range(9))
    hers = client_of(ada)
    assert earned(hers) == {}
    lesson = Learner(hers, "home")
    lesson.do(*lesson.lesson.answer.split())
    assert list(earned(hers)) == ["10-lessons"]
    play = do(puzzles.start(hers, puzzles.store(puzzles.SURVIVE).pk), "4d")
    puzzles.verdict(hers, play)
    assert list(earned(hers)) == ["10-lessons", "10-puzzles"]
    assert shown_after(hers, lesson.id) == ["Badge: Ten lessons"]
    assert shown_after(hers, play.game.pk) == ["Badge: Ten puzzles"]
    assert shown_after(client_of(ben), lesson.id) == []


def test_the_profile_offers_its_owner_the_nearest_badges(client, ada):
    def within_reach():
        nearest = client_of(ada).get("/players/ada/").context["within_reach"]
        return [(badge.slug, count) for badge, count, _ in nearest]

    assert within_reach()[:2] == [("first-win", 0), ("first-daily", 0)]
    store(ada, range(95))
    assert within_reach() == [("100-wins", 95), ("first-daily", 0), ("another-variant", 0)]
    assert "95 of 100" in client_of(ada).get("/players/ada/").text
    public = client.get("/players/ada/").text
    assert ("Earned on 10 January 2020." in public, "A hundred wins" in public) == (True, False)


def test_medals_are_shown_by_year_the_latest_first(client, ada):
    store_dailies(ada, [*range(31), *range(366, 373), *range(1200, 1207)])
    page = client.get("/players/ada/")
    years = {year: [medal for _, medal in months] for year, months in page.context["medal_years"]}
    assert (list(years), years[2020]) == ([2023, 2021, 2020], ["gold", *[None] * 11])
    assert re.search("1 gold.*2 bronze.*2021.*Earlier years.*<h3>2020", page.text, re.DOTALL)


def test_a_second_reading_counts_nothing(ada, django_assert_num_queries):
    store_dailies(ada, range(8))
    first = keeping.awards_of(ada, None)
    with django_assert_num_queries(1):
        assert keeping.awards_of(ada, None) == first


@pytest.mark.parametrize("has_played", [False, True])
def test_a_game_that_ends_during_the_working_out_is_not_missed(ada, monkeypatch, has_played):
    def slowly(scope, work_out=keeping.work_out):
        awards = work_out(scope)
        win(casual(ada))
        return awards

    if has_played:
        do(casual(ada, 2), "resign")
    with monkeypatch.context() as patched:
        patched.setattr(keeping, "work_out", slowly)
        assert earned(Client()) == {}
    assert list(earned(Client())) == ["first-win"]


def test_a_new_rule_holds_at_once_and_a_late_grade_within_the_hour(client, ada, time_machine):
    layout = win(casual(ada)).game.layout
    assert list(earned(client)) == ["first-win"]
    kept = KeptAwards.objects.get()
    del kept.by_sight["public"]["badges"]["first-win"]  # as if from before that rule
    kept.save()
    assert list(earned(client)) == ["first-win"]

    Layout.objects.filter(pk=layout.pk).update(difficulty="hard")
    time_machine.move_to(timezone.now() + keeping.KEPT_FOR)
    assert earned(client)["hard-deal"] == earned(client)["first-win"]
