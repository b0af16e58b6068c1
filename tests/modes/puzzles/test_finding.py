"""The miner's proofs and its filter, and the command."""

import io

import pytest
from django.core.management import CommandError, call_command

from games.engine.boards import parse_board
from games.engine.moves import parse_line
from games.engine.position import Position
from modes.puzzles.finding import finish, survive
from modes.puzzles.finding.found import Found, Goal, Theme
from modes.puzzles.finding.lines import themes_along
from modes.puzzles.models import Puzzle
from modes.puzzles.starter import starter_set
from tests.modes.puzzles.steps import FINISH, SURVIVE


def test_a_finish_is_found_with_its_shortest_way_and_its_theme():
    found = finish.finish_puzzle(FINISH.position)
    assert (found.moves, found.solution, found.themes) == (2, FINISH.solution, (Theme.HOLD_BACK,))


def test_a_survive_is_found_with_its_saving_move_and_the_depth_of_the_others():
    found = survive.survive_puzzle(SURVIVE.position)
    assert (found.saving, found.horizon) == (SURVIVE.saving, SURVIVE.horizon)


def test_a_survive_whose_wrong_moves_take_too_long_to_fail_is_dropped(monkeypatch):
    monkeypatch.setattr(survive, "LONGEST_HORIZON", SURVIVE.horizon - 1)
    assert survive.survive_puzzle(SURVIVE.position) is None


@pytest.mark.parametrize(("module", "goal"), [(finish, Goal.FINISH), (survive, Goal.SURVIVE)])
def test_the_obvious_move_solves_only_the_easiest(monkeypatch, module, goal):
    judge = getattr(module, f"{goal}_puzzle")
    by_rating = sorted(
        (puzzle for puzzle in starter_set() if puzzle.goal is goal),
        key=lambda puzzle: puzzle.rating,
    )
    monkeypatch.setattr(module, "EASIEST_BELOW", 0)
    assert not all(judge(puzzle.position) for puzzle in by_rating[:8])
    assert all(
        judge(puzzle.position) == puzzle
        for puzzle in [puzzle for puzzle in by_rating if puzzle.rating >= 1000][:8]
    )


def test_a_position_with_its_piles_in_another_order_is_the_same_puzzle():
    position = FINISH.position
    mirrored = Position(position.columns[::-1], position.cells[::-1], position.foundations)
    assert FINISH._replace(position=mirrored).identify() == FINISH.identify() != SURVIVE.identify()
    assert Found.from_json(SURVIVE.to_json()) == SURVIVE


@pytest.mark.parametrize(
    ("line", "themes"),
    [
        ("34", set()),
        ("21", {Theme.RUN_LIMIT}),
        ("3h 21", set()),  # the empty column has doubled the limit
        ("3h 43", {Theme.EMPTY_COLUMN}),
    ],
)
def test_themes_come_from_the_solution(line, themes):
    position = parse_board("""Foundations: C-8 D-8 H-8 S-8
Freecells: KC KD KH -
: 9C QS
: 9D JH TC
: 9S
: 9H TD
: KS JS
: QC JC
: QD JD TH
: QH TS""")
    assert themes_along(position, parse_line(line)) == themes


def mine(*arguments):
    call_command("mine-puzzles", *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_the_command_makes_the_starter_set(tmp_path):
    said = mine("2", "--seed", "starter", "--output", tmp_path / "two.jsonl")
    made = [*map(Found.from_json, (tmp_path / "two.jsonl").read_text().splitlines())]
    assert made == [
        next(puzzle for puzzle in starter_set() if puzzle.goal is goal) for goal in Goal
    ]
    assert said.startswith("Found 1 finish puzzle: ")


def test_the_command_adds_only_new_puzzles_to_the_site(transactional_db):
    for _ in range(2):
        mine("1", "--goal", "finish", "--seed", "c")
    assert Puzzle.objects.filter(source="command").count() == 2


def test_the_command_refuses_before_it_begins(tmp_path):
    (kept := tmp_path / "kept").write_text("mine")
    for arguments, message in [
        (["0"], "runs from 1 to 100,000"),
        (["--output", kept], "File exists"),
        (["--output", tmp_path / "no/file"], "No such file"),
    ]:
        with pytest.raises(CommandError, match=message):
            mine(*arguments)
    assert kept.read_text() == "mine"
