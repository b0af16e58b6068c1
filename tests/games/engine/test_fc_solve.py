"""The output of the real fc-solve, under each of its flags."""

import subprocess

import pytest

from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.errors import UnreadableText
from games.engine.importing import read_game
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.engine.variants import parse_variant
from tests.reference import solution
from tests.servers import need_program

DEALS = [1, 24, 617, 2038]
MID_GAME = play_line(numbered_deal(5), parse_line(" ".join(solution(5)[:30])))


def fc_solve(position, flags):
    command = [need_program("fc-solve"), "-l", "lg", *flags.split(), "-"]
    board = format_board(position) + "\n"
    return subprocess.run(command, input=board, capture_output=True, text=True).stdout


def line_of(position):
    """As -snx writes it, which leaves nothing to work out."""
    return parse_line(fc_solve(position, "-m -snx").split("\n", 1)[1].split("This game")[0])


@pytest.mark.parametrize("flags", ["-m", "-m -sn", "-m -snx", "-p -sam", "-sam"])
@pytest.mark.parametrize("deal", DEALS)
def test_its_moves_are_read_below_a_number_or_a_board(deal, flags):
    start = numbered_deal(deal)
    output, length = fc_solve(start, flags), len(line_of(start))
    for above, number in [(f"Solution for game #{deal}", deal), (format_board(start), None)]:
        game = read_game(f"{above}\n{output}")
        assert (game.deal, game.start, game.end.is_won) == (number, start, True)
        assert len(game.line) == length


@pytest.mark.parametrize("flags", ["-p -sam", "-p -t -sam -sn", "-p -t -sam -snx"])
@pytest.mark.parametrize("start", [*map(numbered_deal, DEALS), MID_GAME], ids=[*DEALS, "mid-game"])
def test_with_a_board_after_each_move_it_needs_nothing_else(start, flags):
    output = fc_solve(start, flags)
    for text in (output, output.upper().replace("\n", "\r\n").encode("utf-16")):
        game = read_game(text)
        assert (game.start, game.end.is_won) == (start, True)


@pytest.mark.parametrize(
    "flags", ["-m", "-m -sn", "-m -snx", "-sam -snx", "-p -sam", "-p -t -sam -sn"]
)
@pytest.mark.parametrize("name", ["10x1", "10x7", "6x5", "9x2"])
def test_its_output_is_read_in_other_variants(name, flags):
    start = numbered_deal(2, variant := parse_variant(name))
    output = fc_solve(
        start, f"{flags} --stacks-num {variant.columns} --freecells-num {variant.cells}"
    )
    game = read_game(output if "-sam" in flags else f"#2\n{output}", variant=variant)
    assert (game.start, game.end.is_won) == (start, True)


@pytest.mark.parametrize("flags", ["-p -sam", "-p -sam -sn", "-p -sam -snx"])
def test_output_that_is_cut_short_after_a_run_ends_at_its_last_board(flags):
    lines = ((start, line_of(start)) for start in map(numbered_deal, range(1, 100)))
    start, line = next(line for line in lines if any(move.cards > 1 for move in line[1]))
    moves = next(index for index, move in enumerate(line, 1) if move.cards > 1)
    parts = fc_solve(start, flags).split("====================")
    assert read_game("".join(parts[: moves + 1])).end == play_line(start, line[:moves])


@pytest.mark.parametrize(
    ("above", "start", "flags", "cause"),
    [
        ("", numbered_deal(1), "", "holds no moves"),
        ("", numbered_deal(1), "-p -t", "holds no moves"),
        ("#1\n", numbered_deal(1), "-p", "holds no moves"),
        ("", numbered_deal(1), "-m", "deal is missing"),
        ("", numbered_deal(1), "-m -snx", "deal is missing"),
        ("", numbered_deal(1), "-m -mi 3", "found no win"),
        ("", numbered_deal(1), "-m -mi 3 -sel", "found no win"),
        ("", MID_GAME, "-sam", "board"),
        ("#2\n", numbered_deal(1), "-m", "is illegal"),
        ("#617\n", numbered_deal(617), "-m --freecells-num 6", "no free cell"),
    ],
    ids=range(10),
)
def test_output_that_will_not_do_is_refused_with_the_flags_that_would(above, start, flags, cause):
    with pytest.raises(UnreadableText, match=f"{cause}.*-p -t -sam -snx"):
        read_game(above + fc_solve(start, flags))


@pytest.mark.parametrize("flags", ["-m", "-p -sam"])
def test_a_faulty_last_move_is_named_and_not_skipped(flags):
    before, _, after = fc_solve(numbered_deal(1), flags).rpartition("the foundations")
    line = before.count("\n") + 2
    with pytest.raises(UnreadableText, match=f"Line {line} is not a move"):
        read_game(f"#1\n{before}the attic{after}")


def test_moves_in_another_form_after_its_last_board_are_not_dropped():
    parts = fc_solve(numbered_deal(1), "-p -sam").split("====================")
    with pytest.raises(UnreadableText, match="is not a move as fc-solve writes one"):
        read_game("".join(parts[:3]) + "1a 23\n")
