import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.importing import MAX_IMPORT_BYTES
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.solver import proving
from games.solver.budgets import Effort

ROOT = Path(__file__).parents[3]


def solve(*arguments):
    output = io.StringIO()
    call_command("solve", *map(str, arguments), stdout=output)
    return output.getvalue()


def solve_as_json(*arguments):
    return [json.loads(row) for row in solve("--json", *arguments).splitlines()]


def wins(deal, moves):
    return play_line(numbered_deal(deal), parse_line(moves)).is_won


def test_prints_a_verdict_and_rows_of_moves():
    lost, heading, *rows = solve(11982, 617).splitlines()
    moves = " ".join(rows)
    assert lost == "Deal 11982: lost"
    assert heading == f"Deal 617: winnable in {len(moves.split())} moves"
    assert len(rows[0].split()) == 10
    assert wins(617, moves)


def test_json_has_a_line_for_each_deal_of_a_range():
    won, lost = solve_as_json("11981-11982")
    assert won == {"deal": 11981, "verdict": "winnable", "line": won["line"]}
    assert wins(11981, won["line"])
    assert lost == {"deal": 11982, "verdict": "lost", "line": None}


def test_summary_counts_wins_and_lists_the_rest():
    summary = json.loads(solve("11980-11989", 8589934591, "--summary"))
    assert summary == {"winnable": 10, "lost": [11982], "unknown": []}


def test_shortest_is_shorter():
    (first,), (short,) = solve_as_json(617), solve_as_json(617, "--shortest")
    assert wins(617, short["line"])
    assert len(short["line"].split()) < len(first["line"].split())


def test_a_file_is_solved_from_after_its_moves(tmp_path):
    (tmp_path / "game.txt").write_text("#1\nDialect: explicit\n5a 5b 5c")
    (answer,) = solve_as_json(tmp_path / "game.txt")
    assert answer["deal"] == 1
    assert wins(1, "5a 5b 5c " + answer["line"])


def test_a_board_on_standard_input_has_no_deal_number(monkeypatch):
    board = format_board(numbered_deal(5)).encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(board)))
    (answer,) = solve_as_json("-")
    assert answer["deal"] is None
    assert wins(5, answer["line"])


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("0", "Deal numbers run from 1"),
        ("-5", "Deal numbers run from 1"),
        ("1-8589934592", "Deal numbers run from 1"),
        ("9-3", "from low to high, as in 3-9"),
        ("1-2-3", "Not a deal number, a range or an existing file"),
        (ROOT / "tests", "directory"),
        (ROOT / "tests/data/imports/error-doubled-card.txt", "error-doubled-card.txt: "),
    ],
)
def test_a_bad_argument_is_refused_before_any_is_solved(argument, message):
    output = io.StringIO()
    with pytest.raises(CommandError, match=message):
        call_command("solve", "1", str(argument), stdout=output)
    assert output.getvalue() == ""


def test_an_oversized_file_is_refused_and_not_cut_short(tmp_path):
    (tmp_path / "large.txt").write_text("617" + " " * MAX_IMPORT_BYTES)
    with pytest.raises(CommandError, match="large"):
        solve(tmp_path / "large.txt")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_range_shows_progress_only_on_a_terminal(is_terminal, monkeypatch):
    errors = io.StringIO()
    errors.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", errors)
    solve("1-3", "--summary")
    assert ("3/3" in errors.getvalue()) == is_terminal


def test_a_proof_is_printed_and_verifies(tmp_path, capsys):
    won, lost = solve_as_json("--prove", 2, 11982)
    assert (won["at_least"], won["proved"], len(won["line"].split())) == (73, True, 73)
    assert wins(2, won["line"])
    assert (lost["verdict"], lost["at_least"], lost["proved"]) == ("lost", None, False)
    text = solve("--prove", 2)
    assert text.startswith("Deal 2: winnable in 73 moves, proved shortest\n")
    (path := tmp_path / "win.txt").write_text(text)
    call_command("verify", str(path), "--json")
    assert json.loads(capsys.readouterr().out).items() >= {"deal": 2, "won": True}.items()
    with pytest.raises(CommandError, match="only verdicts"):
        solve("--prove", "--summary", 2)


def test_a_proof_shows_its_progress_and_says_how_far_it_got(monkeypatch, tmp_path, capsys):
    errors = io.StringIO()
    errors.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", errors)
    monkeypatch.setattr(proving, "QUICK_PROOF", Effort(100, 256))
    monkeypatch.setattr(proving, "LONG_PROOF", Effort(100_000, 1 << 16))
    text = solve("--prove", 1)
    assert text.startswith("Deal 1: winnable in 81 moves; no win is shorter than 79 moves\n")
    assert re.search("At least [0-9]+ moves, at most 81", errors.getvalue())
    (path := tmp_path / "win.txt").write_text(text)
    call_command("verify", str(path), "--json")
    assert json.loads(capsys.readouterr().out).items() >= {"deal": 1, "won": True}.items()


def test_a_closed_pipe_ends_the_run_quietly():
    command = [sys.executable, ROOT / "manage.py", "solve", "1-1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"Deal 1: winnable")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_a_variant_is_solved_and_its_output_verifies(capsys, tmp_path):
    call_command("solve", "160-180", "--variant", "8x3", "--summary")
    assert json.loads(capsys.readouterr().out) == {
        "winnable": 19,
        "lost": [169, 178],
        "unknown": [],
    }
    call_command("solve", "1", "--variant", "10x1", "--thorough")
    (path := tmp_path / "win.txt").write_text(capsys.readouterr().out)
    call_command("verify", str(path), "--json")
    assert json.loads(capsys.readouterr().out).items() >= {"variant": "10x1", "won": True}.items()
    for command in ("solve", "verify"):
        for name, cause in [("8x2", "also given as 8x2"), ("8x8", "not a variant")]:
            with pytest.raises(CommandError, match=cause):
                call_command(command, str(path), "--variant", name)
