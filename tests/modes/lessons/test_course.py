"""Every lesson, played from its data. The search here is the plain one, which prunes nothing."""

from functools import cache

import pytest

from games.engine import errors
from games.engine.autoplay import autoplay, finishing_line, is_safe
from games.engine.cards import CARD_BY_CODE, DECK
from games.engine.history import Action, LogEntry, PlayerCommand, fold
from games.engine.moves import parse_line, parse_move
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.rules import legal_moves, max_run, moving_cards, play, play_line, positions_along
from games.solver.answers import Difficulty
from games.solver.solving import difficulty_of
from modes.lessons import drills
from modes.lessons.course import LESSONS
from modes.lessons.guiding import positions_with_autoplay
from modes.lessons.lesson import Status
from tests.modes.lessons.steps import DRILLS, FIRST_WIN
from tests.servers import ROOT

every_drill = pytest.mark.parametrize("drill", DRILLS.values(), ids=DRILLS)


def is_met(drill, position):
    return all(position.foundations[card.suit] >= card.rank for card in drill.wanted)


@cache
def passing_lines(drill, position, left):
    if is_met(drill, position):
        return [()]
    return [
        (move, *rest)
        for move in (legal_moves(position) if left else ())
        for rest in passing_lines(drill, play(position, move), left - 1)
    ]


def answers(drill):
    return passing_lines(drill, drill.start, drill.moves)


def verdict_after(drill, line):
    log = [LogEntry(PlayerCommand(Action.MOVE, move), (move,), 0) for move in line]
    return drills.judge(drill, fold(drill.start, log))


def wrong_lines(drill):
    right = {line[:length] for line in answers(drill) for length in range(drill.moves + 1)}
    for line in (line for line in right if len(line) < drill.moves):
        tries = ((*line, move) for move in legal_moves(play_line(drill.start, line)))
        yield from (line for line in tries if line not in right)


def carried(before, move):
    return len(moving_cards(before, move))


def builds(before, move):
    return move.target in COLUMN_NAMES and before.pile(move.target)


def longest_run(steps):
    return max(steps, key=lambda step: carried(*step))


def runs_at_a_limit_raised_by(room):
    def idea(steps):
        (start, _), (before, move) = steps[0], longest_run(steps)
        is_at_limit = max_run(start) < carried(before, move) == max_run(before)
        return is_at_limit and getattr(before, room) > getattr(start, room)

    return idea


def spares_cells(steps):
    parked = sum(move.target in CELL_NAMES for _, move in steps)
    before, run = longest_run(steps)
    built_singly = [step for step in steps if builds(*step) and carried(*step) == 1]
    return parked == 1 and built_singly and carried(before, run) == max_run(before)


def builds_on_a_card_that_could_go_home(steps):
    return any(
        builds(position, move) and position.fits_home(position.pile(move.target)[-1])
        for position, move in steps
    )


def prepares_before_digging(steps):
    (start, first), (_, last) = steps[0], steps[-1]
    used_later = any(move.target == first.source for _, move in steps[1:])
    return first.source != last.source and used_later and carried(start, first) == max_run(start)


# Each is given the position before each move of a line, with that move.
IDEAS = {
    "home": lambda steps: (
        [moving_cards(*step)[0].rank for step in steps if step[1].target == HOME] == [1, 2, 3]
    ),
    "building": lambda steps: (
        {moving_cards(*step)[0].is_red for step in steps if builds(*step)} == {True, False}
    ),
    "cells": lambda steps: (
        {move.target for _, move in steps} & {move.source for _, move in steps} & set(CELL_NAMES)
    ),
    "runs": lambda steps: carried(*longest_run(steps)) == 3,
    "run-limit": runs_at_a_limit_raised_by("empty_cells"),
    "keeping-cells": spares_cells,
    "empty-columns": runs_at_a_limit_raised_by("empty_columns"),
    "holding-back": builds_on_a_card_that_could_go_home,
    "buried-aces": prepares_before_digging,
}


def test_the_docs_name_every_lesson():
    text = (ROOT / "docs/lessons.md").read_text()
    assert [slug for slug in LESSONS if f"`{slug}`" not in text] == []


@every_drill
def test_its_board_holds_each_card_once(drill):
    start = drill.start
    at_home = [card for card in DECK if card.rank <= start.foundations[card.suit]]
    in_play = [card for pile in (*start.columns, start.cells) for card in pile if card]
    assert sorted(at_home + in_play) == sorted(DECK)


@every_drill
def test_its_answer_is_a_shortest_one(drill):
    assert is_met(drill, play_line(drill.start, parse_line(drill.answer)))
    assert {len(line) for line in answers(drill)} == {drill.moves}
    assert drill.goal.endswith(f" in {drill.moves} moves.")


@every_drill
def test_no_line_passes_without_its_idea_or_by_auto_finish(drill):
    for line in answers(drill):
        positions = positions_along(drill.start, line)[:-1]
        assert IDEAS[drill.slug](list(zip(positions, line, strict=True))), line
        assert [position for position in positions if finishing_line(position) is not None] == []


@every_drill
def test_every_right_line_passes_and_each_move_that_is_shown_is_right(drill):
    for line in answers(drill):
        assert verdict_after(drill, line) == (Status.DONE, drill.praise, None, 0)
        for length in range(drill.moves):
            verdict = verdict_after(drill, line[:length])
            shown = (*line[:length], parse_move(verdict.move))
            assert verdict.status is Status.OPEN
            assert shown in {line[: length + 1] for line in answers(drill)}


@every_drill
def test_every_wrong_move_is_caught_and_each_nudge_is_given(drill):
    verdicts = [verdict_after(drill, line) for line in wrong_lines(drill)]
    assert {(verdict.status, verdict.undos) for verdict in verdicts} == {(Status.WRONG, 1)}
    assert {nudge.says for nudge in drill.nudges} <= {verdict.says for verdict in verdicts}


@every_drill
def test_each_illegal_try_that_it_speaks_of_can_be_made(drill):
    reasons = set()
    for position in positions_along(drill.start, parse_line(drill.answer))[:-1]:
        piles = position.variant.column_names + position.variant.cell_names
        if not position.empty_cells:  # what the table says of a double-tap
            reasons.add("every_cell_taken" if position.cells else "no_cells")
        for text in (a + b + n for a in piles for b in piles + HOME for n in ("", "v3", "v4")):
            try:
                play(position, parse_move(text))
            except errors.IllegalMove as refusal:
                reasons.add(refusal.reason)
    assert drill.refused.keys() <= reasons


@pytest.mark.parametrize(
    ("slug", "line", "words"),
    [
        ("runs", "3a", "A cell takes only one card"),
        ("runs", "34", "Only the Jack and 10 fit there"),
        ("run-limit", "b6", "takes the King that the run needs"),
        ("keeping-cells", "4b 4c", "The 10 of spades has a place"),
        ("empty-columns", "67 26v2", "Keep that column empty"),
        ("buried-aces", "2d", "Too soon"),
        ("cells", "4a 4b 4h b4", "The 10 of hearts was ready to go home"),
        ("cells", "21", "Moving the Queen of clubs there leaves too few moves"),
    ],
)
def test_a_nudge_fits_the_mistake(slug, line, words):
    assert words in verdict_after(DRILLS[slug], parse_line(line)).says


def test_sending_the_held_card_home_loses_and_safe_autoplay_would_not_send_it():
    start = DRILLS["holding-back"].start
    assert not is_safe(start, CARD_BY_CODE["TS"])
    assert legal_moves(play(start, parse_move("5h"))) == []


def test_the_first_win_is_an_easy_deal_whose_steps_end_at_auto_finish():
    *earlier, last = positions = positions_with_autoplay(FIRST_WIN.start, FIRST_WIN.line)
    assert difficulty_of(FIRST_WIN.start) is Difficulty.EASY
    assert not autoplay(FIRST_WIN.start)[0]
    assert finishing_line(last)
    assert not any(map(finishing_line, earlier))
    assert all(position.empty_cells for position in positions)  # it keeps to what it has taught


def test_nobody_is_told_to_pick_up_a_card_that_they_may_have_picked_up():
    """A tap on the Queen and then on a cell moves the 10, so a move does not show what was held."""
    for drill in DRILLS.values():
        advice = [drill.tip, *drill.refused.values(), *(nudge.says for nudge in drill.nudges)]
        assert [says for says in advice if "pick" in says.lower()] == []


@pytest.mark.parametrize(
    ("slug", "line", "done_already"),
    [
        ("cells", "4a 4b 21", "Put what lies on the 9 of hearts in the cells"),
        ("run-limit", "c4 31", "Which card can leave its cell?"),
        ("empty-columns", "67 17", "Empty that column"),
        ("holding-back", "35 3h 13", "The 8 of hearts goes home first"),
    ],
)
def test_a_tip_does_not_ask_for_what_has_been_done(slug, line, done_already):
    says = verdict_after(DRILLS[slug], parse_line(line)).says
    assert ("leaves too few moves" in says, done_already in says) == (True, False)
