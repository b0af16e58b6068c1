"""What is held against a win that follows some line other than the one that set par."""

import datetime as dt

import pytest
from django.utils import timezone

from games.dealing import dailies
from games.dealing.creating import store_begun, unsaved_game
from games.engine import rules
from games.engine.autoplay import autoplay
from games.engine.deals import numbered_deal
from games.engine.history import Action, PlayerCommand
from games.engine.moves import parse_line
from games.models import Flag, Game, Layout, Result
from games.moderation.routes import Thought, route_of
from games.moderation.screening import evidence_against
from games.modes import CASUAL
from games.play.loaded import Play
from tests.factories import as_visitor, attempt, do_game_jobs, make_user, player_command
from tests.reference import solution

# Two wins of deal 2 in 73 moves, which is proved: `solve --shortest`'s, and the one that set par.
SHORTEST = """
    1h 6a 7b 76 7h 64 62 67 17 1h 61 6h 46v3 8c 8h 7h 2h 5h 18 4d 4h 5h 7h 2h 2h 75 7h dh 1d 1h
    5h 5h 8h ch ah 8h 5h 2h 2h 4a 4c 4h 4h 32 3h 8h 6h 6h 2h 6h 8h bh 34 3b 36 3h 5h 5h bh 85
    8h ch ah 6h 5h 4h dh 2h 2h 1h 2h 3h 7h"""
PAR_LINE = """
    1h 2a 2h 5b 62 64 56 58 7c 57 45 75 7h 85 1d 1h 8h dh 7d 7h 4h 4h 6h 6h 6h ah bh 5h 1h 1a
    1h dh 6h 6h 5h 5h 2h 2h 4b 46 4h 4h 34 3h 8h 5h 4h 5h 5h 8h 34 3d 32 3h 5h 5h dh 85 8h 6h
    bh 2h 2h 5h 4h ah 2h 2h 1h 2h 3h 7h ch"""
LINE = SHORTEST.split()
TAKING_ROOM = {1, 2, 12, 13, 19, 28, 39, 40, 52, 53, 54, 59}  # indexes in it


def layout_with(over=0, **fields):
    """Returns deal 2, with a par that `LINE` is so many moves over."""
    facts = {"par": 73 - over, "par_at_least": 73 - over, "solution": PAR_LINE} | fields
    layout = Layout.of(numbered_deal(2), verdict="winnable", **facts)
    layout.save()
    return layout


def steadily(index):
    return 2000


def thoughtfully(index):
    return 9000 if index in TAKING_ROOM else 1500


def tap(play, words, wait_ms=steadily):
    pending = []
    for index, word in enumerate(words):
        pending.append(play.judge_at(player_command(word), play.history.at_ms + wait_ms(index)))
        play.accept(pending[-1])
    return pending


def begun(user, layout, **fields):
    return Play(unsaved_game(as_visitor(user), CASUAL, layout, **fields))


def stored(user, layout, words):
    play = begun(user, layout, started_at=timezone.now() - dt.timedelta(hours=1))
    return store_begun(play, tap(play, words)).game


def evidence(user, layout, words=LINE, wait_ms=steadily):
    tap(play := begun(user, layout), words, wait_ms)
    return " ".join(evidence_against(play))


def add_win(user, layout, moves, undos=0):
    game = stored(user, layout, ["resign"])
    Result.objects.filter(game=game).update(status="won", moves=moves, undos=undos)


def add_record(user, over, undos=0):
    for _ in range(5):
        add_win(user, layout_with(), 73 + over, undos)


def test_the_daily_that_is_tapped_in_from_a_solver_in_32_seconds_is_flagged_and_stays_ranked(ada):
    play = attempt(ada, dailies.create(dailies.today(), layout_with()))
    for index, word in enumerate([*LINE[:60], "finish"], 1):
        play.commit(play.judge_at(player_command(word), 32_000 * index // 60))
    do_game_jobs()
    result = Result.objects.get()
    assert (result.elapsed_ms, result.moves, result.on_boards) == (32_000, 73, True)
    assert Flag.objects.get().evidence == (
        "Near par at the first attempt: 73 moves against a proved par of 73. Other moves tried: 0. "
        "Little extra thought before 8 hard moves: a median of 0.5 s, against 0.5 s for easy ones."
    )


@pytest.mark.parametrize(
    ("over", "wait_ms", "usual", "is_flagged"),
    [
        (1, thoughtfully, None, True),
        (2, thoughtfully, None, False),
        (3, steadily, None, True),
        (3, lambda index: 20_000, None, True),  # slow throughout
        (3, lambda index: 2000 if index else 600_000, None, True),  # one long wait
        (3, lambda index: thoughtfully(index) // 4, None, True),  # in proportion, but too quick
        (3, thoughtfully, 17, False),
        (3, thoughtfully, 18, True),
        (3, thoughtfully, 8, True),
        (4, steadily, None, False),
        (8, steadily, 15, False),
        (8, steadily, 23, True),
        (8, steadily, 2, True),
        (8, thoughtfully, 30, False),
        (9, steadily, 30, False),
    ],
)
def test_the_further_from_par_the_more_signs_it_takes(
    ada, monkeypatch, over, wait_ms, usual, is_flagged
):
    monkeypatch.setattr("games.moderation.signs.EASY_PAR", 0)  # `over` is made by lowering par
    if usual:
        add_record(ada, usual)
    assert bool(evidence(ada, layout_with(over), wait_ms=wait_ms)) == is_flagged


def test_a_record_is_given_in_figures(ada, ben):
    add_record(ada, 25)
    add_record(ben, 2)
    assert evidence(ada, layout_with()).endswith("last 5 wins were a median of 25 over par.")
    assert "A habit: 5 of their last 5 wins were within 8 moves" in evidence(ben, layout_with())


@pytest.mark.parametrize("how", ["undos", "hints", "another variant", "a second try"])
def test_wins_near_par_that_came_another_way_are_no_habit(ada, how):
    add_record(ada, 0, undos=60 if how == "undos" else 0)
    if how == "hints":
        Result.objects.update(assisted=True)
    elif how == "another variant":
        Layout.objects.update(variant="8x6")
    elif how == "a second try":
        Game.objects.update(started_at=timezone.now() - dt.timedelta(minutes=1))
        for layout in Layout.objects.all():
            stored(ada, layout, ["1a", "resign"])
    assert evidence(ada, layout_with(5)) == ""


def test_only_the_latest_wins_are_read(ada, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr("games.moderation.precedents._ROWS_READ", 5)
    for over in (30, 30, 0):
        add_record(ada, over)
    tap(play := begun(ada, layout_with()), LINE)
    with django_assert_num_queries(5):
        assert "A habit: 5 of their last 5" in evidence_against(play)[0]


def test_circles_and_a_few_undos_hide_nothing(ada):
    padded = [*LINE[:2], *["ab", "ba"] * 15, "2b", "3c", "undo", "undo", *LINE[2:]]
    assert evidence(ada, layout_with(), padded).startswith(
        "Near par at the first attempt: 73 moves (and 30 that went in a circle) "
        "against a proved par of 73. Other moves tried: 2."
    )


def test_circles_do_not_hide_the_solvers_own_line(ada):
    line = PAR_LINE.split()
    padded = [*line[:2], *["ab", "ba"] * 15, *line[2:]]
    assert "own line: 47 of 47 positions" in evidence(ada, layout_with(20), padded)


def test_working_down_to_par_is_no_first_attempt(ada):
    assert evidence(ada, layout_with(), [*solution(2)[:30], "restart", *LINE]) == ""


@pytest.mark.parametrize(("moves", "is_flagged"), [(1, True), (30, False)])
def test_nor_is_a_deal_that_was_really_played_before(ada, moves, is_flagged):
    stored(ada, layout := layout_with(), [*solution(2)[:moves], "resign"])
    assert bool(evidence(ada, layout)) == is_flagged


@pytest.mark.parametrize(
    ("name", "changes", "is_flagged"),
    [
        ("player", {}, False),
        ("player", {"moves": 82}, True),
        ("player", {"undos": 40}, True),
        ("player", {"unranked_reason": "offline"}, True),
        ("demo-", {}, True),
    ],
)
def test_a_par_that_most_people_come_near_is_no_sign(ada, name, changes, is_flagged):
    layout = layout_with()
    for number in range(5):
        add_win(make_user(f"{name}{number}"), layout, 81)
    Result.objects.update(**changes)
    assert bool(evidence(ada, layout)) == is_flagged


def test_cheats_do_not_vouch_for_each_other(ada):
    layout = layout_with()
    for number in range(6):
        stored(make_user(f"cheat{number}"), layout, LINE)
    do_game_jobs()
    assert Flag.objects.count() == 6
    assert evidence(ada, layout)
    Flag.objects.update(is_settled=True)  # staff let them stand
    assert not evidence(ada, layout)


def test_nor_is_one_that_leaves_few_moves_to_choose(ada):
    add_record(ada, 30)
    assert "par of 67" in evidence(ada, layout_with(6))
    assert evidence(ada, layout_with(7)) == ""


def test_a_par_that_may_be_loose_counts_for_less(ada):
    unproved = layout_with(par_at_least=None)
    assert "against an unproved par of 73" in evidence(ada, unproved)
    assert evidence(ada, unproved, wait_ms=thoughtfully) == ""
    assert evidence(ada, layout_with(par_at_least=68)) == ""
    assert evidence(ada, layout_with(par_at_least=None, solution="")) == ""  # her own win set it


def test_thought_is_time_on_the_clock_and_outlasts_an_undo(ada):
    play = begun(ada, layout_with())
    for index, word in enumerate(LINE):
        tap(play, [word], lambda _, index=index: thoughtfully(index))
        if not play.history.finishable:
            tap(play, ["undo", "pause", "resume", "redo"], lambda index: 60_000 * (index == 2))
    assert route_of(play).thought == Thought(hard_moves=8, hard_ms=9000, easy_ms=1500)


def test_autoplay_changes_no_figure(ada):
    tap(by_hand := begun(ada, layout_with()), LINE)
    aided = begun(ada, layout_with())
    while not aided.history.is_over:
        move, *rest = parse_line(SHORTEST)[aided.history.moves :]
        safe = list(autoplay(rules.play(aided.history.position, move))[0])
        command = PlayerCommand(Action.MOVE, move, autoplay=rest[: len(safe)] == safe)
        aided.accept(aided.judge_at(command, aided.history.at_ms + 2000))
    assert len(aided.entries) < 50
    assert evidence_against(aided) == evidence_against(by_hand) != []
