"""Points, ties, and what changes them."""

import csv
import io

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from games.contests.entrants import AttemptOutcome
from modes.clubs.events import counting, scoring
from modes.clubs.models import Attempt, Place, Scoreboard
from tests.factories import admin_action, client_of, make_user
from tests.modes.clubs.steps import (
    act,
    begin,
    do_event_jobs,
    inbox_of,
    make_club,
    make_event,
    play_round,
    send_home,
    state,
    table,
)

pytestmark = pytest.mark.usefixtures("wednesday")


def test_five_players_worked_out_on_paper(set_time):
    """
          Round 1                 Round 2                 Round 3                    Total
    ada   60 s:  1 + 3 beaten     5 home: last            50 s:  1 + 4 beaten        9
    ben   90 s:  1 + 2 beaten     100 s: 1 + 2 beaten      6 home: 1 beaten, a tie   7½
    eve   -                       120 s: 1 + 1 beaten     70 s:  1 + 3 beaten        6
    cat    4 home: a tie          80 s:  1 + 3 beaten     0 home: last               4½
    dan    4 home: a tie          -                        6 home: 1 beaten, a tie   2
    """
    attempts = {
        "ada": [{"seconds": 60}, {"home": 5}, {"seconds": 50}],
        "ben": [{"seconds": 90}, {"seconds": 100}, {"home": 6}],
        "cat": [{"home": 4}, {"seconds": 80}, {"home": 0}],
        "dan": [{"home": 4}, None, {"home": 6}],
        "eve": [None, {"seconds": 120}, {"seconds": 70}],
    }
    users = [make_user(name) for name in attempts]
    event = make_event(make_club(*users))
    for user in users:
        for number, how in enumerate(attempts[user.username], 1):
            if how:
                play_round(user, event, number, **how)
    expected = [
        {"rank": 1, "username": "ada", "points": 9, "won_ms": 110_000, "rounds": [4, 0, 5]},
        {"rank": 2, "username": "ben", "points": 7.5, "won_ms": 190_000, "rounds": [3, 3, 1.5]},
        {"rank": 3, "username": "eve", "points": 6, "won_ms": 190_000, "rounds": [None, 2, 4]},
        {"rank": 4, "username": "cat", "points": 4.5, "won_ms": 80_000, "rounds": [0.5, 4, 0]},
        {"rank": 5, "username": "dan", "points": 2, "won_ms": 0, "rounds": [0.5, None, 1.5]},
    ]
    live = state(users[3], event)
    assert (live["phase"], live["standings"], live["me"]) == ("open", expected, expected[4])
    set_time("2030-05-02 12:00")
    final = state(users[3], event)
    assert (final["phase"], final["final"], final["standings"]) == ("over", True, expected)
    call_command("audit")


ATTEMPT = st.one_of(
    st.builds(
        AttemptOutcome, st.just("won"), st.integers(1, 3), st.integers(1, 2), st.just(52), st.none()
    ),
    st.builds(
        AttemptOutcome, st.just("expired"), st.integers(), st.just(0), st.integers(0, 2), st.none()
    ),
)


@given(st.dictionaries(st.integers(0, 12), ATTEMPT), st.booleans())
def test_a_rounds_points_are_those_of_comparing_every_pair(outcomes, by_moves):
    def strength(outcome):
        figures = (
            (outcome.moves, outcome.elapsed_ms) if by_moves else (outcome.elapsed_ms, outcome.moves)
        )
        return (outcome.cards_home, *(-figure for figure in figures if outcome.status == "won"))

    def points(entry, own):
        others = [strength(outcome) for other, outcome in outcomes.items() if other != entry]
        beaten, tied = sum(strength(own) > rival for rival in others), others.count(strength(own))
        return (own.status == "won") + beaten + tied / 2

    found = {
        entry: halves / 2 for entry, halves in scoring.half_points_in(outcomes, by_moves=by_moves)
    }
    assert found == {entry: points(entry, own) for entry, own in outcomes.items()}


@pytest.mark.parametrize(
    ("by", "first", "second", "later", "points"),
    [
        ("time", {"seconds": 60, "detours": 1}, {"seconds": 61}, False, [2, 1]),
        ("time", {"seconds": 60}, {"seconds": 60, "detours": 1}, False, [2, 1]),
        ("moves", {"seconds": 61}, {"seconds": 60, "detours": 1}, False, [2, 1]),
        ("moves", {"seconds": 60}, {"seconds": 61}, False, [2, 1]),
        ("time", {"seconds": 60}, {"seconds": 60}, True, [2, 1]),
        ("time", {"seconds": 60}, {"seconds": 60}, False, [1.5, 1.5]),
        ("time", {"seconds": 800}, {"home": 6}, False, [2, 0]),
        ("time", {"home": 3}, {"home": 2}, False, [1, 0]),
        ("moves", {"home": 3}, {"home": 3}, True, [0.5, 0.5]),
    ],
)
def test_every_tie_in_a_round(club, ada, ben, set_time, by, first, second, later, points):
    event = make_event(club, by=by)
    play_round(ben, event, **first)
    set_time("2030-05-01 13:00" if later else "2030-05-01 12:00")
    play_round(ada, event, **second)
    found = {name: points for _, name, points in table(ada, event)}
    assert [found["ben"], found["ada"]] == points


def test_equal_totals_go_to_less_time_and_then_share_a_rank_and_the_title(set_time):
    ada, ben, cat, dan = users = [make_user(name) for name in ("ada", "ben", "cat", "dan")]
    event = make_event(club := make_club(*users), deals=4)
    for number, (user, seconds) in enumerate([(ada, 70), (ben, 60), (cat, 60)], 1):
        play_round(user, event, number, seconds=seconds)
    play_round(dan, event, 4)
    set_time("2030-05-03 12:00")
    assert table(ada, event) == [(1, "ben", 1), (1, "cat", 1), (3, "ada", 1), (4, "dan", 0)]
    page = client_of(ada).get(club.get_absolute_url()).context
    assert [str(champion.entry) for champion in page["past"][0].champions] == ["ben", "cat"]
    assert [(row.rank, row.titles) for row in page["season_rows"]] == [
        (1, 1),
        (1, 1),
        (3, 0),
        (4, 0),
    ]


def test_on_equal_points_any_win_comes_before_none(club, ada, ben, cat):
    event = make_event(club)
    play_round(ada, event, 1, home=1)
    play_round(cat, event, 1)
    play_round(ben, event, 2, seconds=600)
    assert table(ada, event) == [(1, "ben", 1), (2, "ada", 1), (3, "cat", 0)]


def test_an_attempt_counts_only_once_it_is_over(club, ada, ben, set_time):
    event = make_event(club, minutes=5)
    play_round(ada, event, home=2)
    send_home(begin(ben, event), 3)
    assert table(ada, event) == [(1, "ada", 0)]
    set_time("2030-05-01 12:05")
    assert table(ada, event) == [(1, "ben", 1), (2, "ada", 0)]


@pytest.mark.parametrize("after_the_close", [False, True])
@pytest.mark.parametrize(
    ("how", "shown"),
    [
        ("leave", "ben"),
        ("remove", "ben"),
        ("delete", "A deleted player"),
        ("ban", "A banned player"),
    ],
)
def test_a_member_who_goes_moves_nobody_up(
    club, ada, ben, root, set_time, after_the_close, how, shown
):
    event = make_event(club)
    play_round(ben, event, seconds=60)
    play_round(ada, event, seconds=90)
    if after_the_close:
        set_time("2030-05-02 12:00")
        do_event_jobs()
    {
        "leave": lambda: act(ben, club, "leave"),
        "remove": lambda: act(ada, club, "remove", player=ben.pk),
        "delete": ben.delete,
        "ban": lambda: admin_action(root, "accounts/user", "ban", ben, reason="Rude"),
    }[how]()
    set_time("2030-05-02 12:00")
    do_event_jobs()
    assert table(ada, event) == [(1, shown, 2), (2, "ada", 1)]
    assert "You came 2nd of 2, with 1 point." in inbox_of(ada)[-1]
    for path in (event.get_absolute_url(), club.get_absolute_url()):
        assert shown in client_of(ada).get(path).text
    assert not ben.pk or how == "ban" or not [text for text in inbox_of(ben) if "Cup" in text]
    call_command("audit")


def test_an_attempt_that_is_deleted_unfinished_has_no_cards_home(club, ada, ben):
    event = make_event(club)
    play_round(ada, event, home=1)
    send_home(begin(ben, event), 5)
    assert table(ada, event) == [(1, "ada", 0)]
    ben.delete()
    assert table(ada, event) == [(1, "ada", 1), (2, "A deleted player", 0)]


@pytest.mark.parametrize("is_deleted", [False, True])
def test_voiding_changes_stored_places_and_can_be_undone(club, ada, ben, cat, set_time, is_deleted):
    event = make_event(club)
    for user, seconds in ((ben, 5), (cat, 60), (ada, 90)):
        play_round(user, event, seconds=seconds)
    set_time("2030-05-02 12:00")
    do_event_jobs()
    attempt = Attempt.objects.get(entry__player=ben)
    if is_deleted:
        ben.delete()
    assert "Give a reason" in act(ada, event, "void", attempt=attempt.pk, reason=" ")
    assert "Only an organiser" in act(cat, event, "void", attempt=attempt.pk, reason="Mine now")
    assert "Voided: " in act(ada, event, "void", attempt=attempt.pk, reason="<b>A solver</b>")
    assert "voided already" in act(ada, event, "void", attempt=attempt.pk, reason="Twice")

    assert table(ada, event) == [(1, "cat", 2), (2, "ada", 1)]
    assert Place.objects.get(rank=1).entry.player == cat
    assert inbox_of(cat)[-1] == "“Cup” in “The Smiths” was counted again. You are now 1st."
    if not is_deleted:
        assert inbox_of(ben)[-2:] == [
            "Your round 1 of “Cup” in “The Smiths” was voided.",
            "“Cup” in “The Smiths” was counted again. You have no place.",
        ]
        assert "&lt;b&gt;A solver" in client_of(ben).get(event.get_absolute_url()).text
    assert "A solver" not in client_of(cat).get(event.get_absolute_url()).text
    act(ada, event, "restore", attempt=attempt.pk)
    assert [points for _, _, points in table(ada, event)] == [3, 2, 1]
    call_command("audit")


def test_an_organiser_cannot_undo_what_staff_voided_or_reach_another_event(club, ada, ben, root):
    event, other = make_event(club), make_event(make_club(ben))
    result = play_round(ben, event, seconds=5).game.result
    play_round(ben, other, seconds=5)
    own, foreign = (Attempt.objects.get(round__event=held).pk for held in (event, other))
    admin_action(root, "games/result", "void", result, reason="A bot")
    assert (table(ada, event), inbox_of(ben)[-1][-11:]) == ([], "was voided.")
    assert "only they can restore it" in act(ada, event, "restore", attempt=own)
    assert "no such attempt" in act(ada, event, "void", attempt=foreign, reason="Spite")


def test_a_count_that_was_overtaken_is_not_stored(club, ada, ben, monkeypatch):
    event, real = make_event(club), counting.count
    play_round(ada, event, seconds=90)

    def overtaken(event):
        lines = real(event)
        monkeypatch.undo()
        play_round(ben, event, seconds=60)
        assert counting.recount(event)
        return lines

    monkeypatch.setattr(counting, "count", overtaken)
    assert not counting.recount(event)
    assert not counting.is_out_of_date(event)
    assert table(ada, event) == [(1, "ben", 2), (2, "ada", 1)]


def test_endings_that_come_close_together_are_counted_once(club, ada, ben, set_time):
    event = make_event(club)
    for user, moment in ((ada, "12:00:00.5"), (ben, "12:00:01.5")):
        set_time(f"2030-05-01 {moment}")
        play_round(user, event)
        do_event_jobs()
    set_time("2030-05-01 12:00:02")
    do_event_jobs()
    assert Scoreboard.objects.values_list("version", "attempts").get() == (1, 2)


def test_a_large_event_is_counted_and_closed_by_the_jobs(club, ada, ben, monkeypatch, set_time):
    monkeypatch.setattr(counting, "MOST_COUNTED_FOR_A_PAGE", 0)
    event = make_event(club)
    play_round(ada, event, seconds=90)
    do_event_jobs()
    play_round(ben, event, seconds=60)
    assert table(ada, event) == [(1, "ada", 1)]
    set_time("2030-05-02 12:00")
    assert "being counted" in client_of(ada).get(event.get_absolute_url()).text
    do_event_jobs()
    assert (state(ada, event)["final"], table(ada, event)[0]) == (True, (1, "ben", 2))


def test_the_standings_are_paged_and_always_hold_the_viewer():
    event = make_event(None, deals=1)
    users = [make_user(f"player{number}") for number in range(27)]
    for user in users[:-1]:
        play_round(user, event, home=1)
    play_round(users[-1], event)
    first, second, third = (state(users[-1], event, page=page) for page in (1, 2, 3))
    assert [len(reply["standings"]) for reply in (first, second, third)] == [25, 2, 0]
    assert (first["total"], first["me"]["rank"], first["me"]) == (27, 27, second["standings"][1])
    assert len(client_of(users[-1]).get(event.get_absolute_url()).context["grid"]) == 26


def test_the_audit_finds_a_place_that_was_tampered_with(club, ada, set_time):
    play_round(ada, make_event(club), seconds=60)
    set_time("2030-05-02 12:00")
    do_event_jobs()
    Place.objects.update(half_points=40)
    with pytest.raises(CommandError):
        call_command("audit")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('=HYPERLINK("x")', '\'=HYPERLINK("x")'),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-1;+2; =3", "'-1;'+2;' =3"),
        ("Zoë, 2 - 1", "Zoë, 2 - 1"),
    ],
)
def test_the_csv_holds_the_standings_and_no_formula(club, ada, ben, cat, name, cell):
    event = make_event(club, name=name, deals=2)
    play_round(ada, event, seconds=61.5)
    for user in (ben, cat):
        play_round(user, event)
    reply = client_of(ada).get(f"/events/{event.pk}/standings.csv")
    assert "-2030-05-01.csv" in reply["Content-Disposition"]
    assert list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))) == [
        ["Event", "Rank", "Player", "Points", "Seconds over deals won", "Round 1", "Round 2"],
        [cell, "1", "ada", "3", "61.500", "3", ""],
        [cell, "2", "ben", "0.5", "0.000", "0.5", ""],
        [cell, "2", "cat", "0.5", "0.000", "0.5", ""],
    ]
