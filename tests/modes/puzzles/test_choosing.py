"""Which puzzle someone gets, its link, and withdrawing it."""

import datetime as dt

import pytest

from games.limits import NEW_GAMES
from modes.puzzles.choosing import puzzle_of_the_day
from modes.puzzles.models import Attempt, Puzzle
from modes.puzzles.starter import load_starter_set, starter_set
from tests.factories import SESSION_COOKIE, admin_action, client_of, do, make_user, post, staff_log
from tests.modes.puzzles.steps import attempt, start, verdict

pytestmark = pytest.mark.django_db


def puzzle_of(play):
    return Puzzle.objects.get(attempts=play.game.pk)


def refusal(client, **body):
    reply = post(client, "games", body)
    return reply.status_code, reply.json()["reason"]


def test_a_new_site_has_the_starter_set_at_once_and_keeps_its_ratings(hers):
    rated = attempt(hers, "next", "resign")["puzzle_rating"]
    assert Puzzle.objects.count() == len(starter_set())
    Puzzle.objects.filter(pk=starter_set()[-1].identify(), tries=0).delete()
    load_starter_set()
    assert Puzzle.objects.count() == len(starter_set())
    assert Puzzle.objects.get(tries=1).rating == rated


@pytest.mark.parametrize("signed_in", [True, False])
def test_the_next_is_new_and_follows_how_they_do(client, ada, signed_in):
    if signed_in:
        client.force_login(ada)
    had = []
    for _ in range(6):
        had.append(puzzle := puzzle_of(play := start(client)))
        assert post(client, "games", {"puzzle": "next"}).status_code == 200
        assert start(client).game == play.game
        assert verdict(client, do(play, *puzzle.solution.split()))["outcome"] == "solved"
    assert len(set(had)) == 6
    assert abs(had[0].rating - 1000) < 130
    assert had[-1].rating > 1300


def test_a_theme_gives_its_own_puzzles_and_the_table_goes_on_with_it(hers, finish, survive):
    start(hers, survive.pk)
    play = start(hers, theme="hold-back")
    assert puzzle_of(play) == finish
    do(play, "resign")
    again = start(hers, finish.pk).game
    assert 'name="theme" value="hold-back"' in hers.get(again.get_absolute_url()).text
    assert refusal(hers, puzzle="next", theme="hold-back") == (404, "no_puzzle_of_that_theme")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"puzzle": "nonsense"}, (404, "no_such_puzzle")),
        ({"puzzle": "aaaaaaaaaa"}, (404, "no_such_puzzle")),
        ({"puzzle": "aaaaaaaaa\0"}, (404, "no_such_puzzle")),
        ({"puzzle": "next"}, (404, "no_puzzle_left")),
        ({"puzzle": "daily"}, (404, "no_puzzle_left")),
        ({"puzzle": "mistake"}, (401, "sign_in_for_mistakes")),
        ({"puzzle": "daily", "theme": "run-limit"}, (400, "theme_without_next")),
        ({"puzzle": "next", "theme": "luck"}, (400, "invalid_field")),
        ({"theme": "run-limit"}, (400, "invalid_field")),
        ({"puzzle": "next", "deal": 1}, (400, "invalid_field")),
    ],
)
def test_what_cannot_be_started_says_why(client, no_starter_set, body, expected):
    assert refusal(client, **body) == expected
    assert client.get("/puzzles/").status_code == 200


def test_tries_count_as_new_games_but_going_back_to_one_is_free(hers, finish, fresh_allowances):
    for _ in range(NEW_GAMES.per_player):
        play = start(hers, finish.pk)
        start(hers, finish.pk)
        do(play, "resign")
    assert refusal(hers, puzzle=finish.pk) == (429, "rate_limited")


def test_the_puzzle_of_the_day_is_one_for_all_and_new_each_day(hers, client):
    assert puzzle_of(start(hers, "daily")) == puzzle_of(start(client, "daily"))
    days = [dt.date(2030, 5, day) for day in range(1, 21)]
    chosen = list(map(puzzle_of_the_day, days))
    assert len(set(chosen)) == 20
    assert all(1100 <= puzzle.rating <= 1700 for puzzle in chosen)
    Puzzle.objects.update(rating=1)
    assert list(map(puzzle_of_the_day, days)) == chosen


def test_a_link_starts_nothing_and_says_how_the_visitor_did(hers, client, survive):
    link = survive.get_absolute_url()
    assert "Solve it" in client.get(link).text
    assert not Attempt.objects.exists()
    assert SESSION_COOKIE not in client.cookies
    play = start(hers, survive.pk)
    assert "Continue it" in hers.get(link).text
    do(play, "1d")
    assert "You missed it" in hers.get(link).text


def test_staff_withdraw_a_puzzle_and_can_offer_it_again(hers, client, root, finish, survive):
    today = dt.date(2030, 5, 1)
    puzzle = puzzle_of_the_day(today)
    (other,) = {finish, survive} - {puzzle}
    play = start(hers, puzzle.pk)
    admin_action(root, "puzzles/puzzle", "withdraw", puzzle, reason="Unfair")
    assert "withdrawn already" in (
        admin_action(root, "puzzles/puzzle", "withdraw", puzzle, reason="Twice").text
    )
    assert "Staff have withdrawn" in client.get(puzzle.get_absolute_url()).text
    assert refusal(client, puzzle=puzzle.pk) == (404, "puzzle_withdrawn")
    assert puzzle_of_the_day(today) == puzzle_of(start(hers)) == other
    told = verdict(hers, do(play, "resign"))
    assert (told["outcome"], told["rating_change"], told["withdrawn"]) == ("failed", None, True)
    assert puzzle.pk not in hers.get("/puzzles/").text
    assert puzzle.board in client_of(root).get(f"/admin/puzzles/puzzle/{puzzle.pk}/change/").text

    admin_action(
        make_user("clerk", is_staff=True), "puzzles/puzzle", "restore", puzzle, reason="No"
    )
    admin_action(root, "puzzles/puzzle", "restore", puzzle, reason="Fair after all")
    assert client.get(puzzle.get_absolute_url()).status_code == 200
    assert staff_log() == ["Withdrawn: Unfair", "Offered again: Fair after all"]
