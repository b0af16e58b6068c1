import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusals import NotAllowed
from games.engine.deals import numbered_deal
from games.engine.history import Action, LogEntry, PlayerCommand, Status, apply, begin, judge
from games.engine.moves import format_line, parse_move
from games.engine.rules import legal_moves, play_line
from tests.factories import player_command
from tests.games.engine.drawing import board

# Moving the King off the Queen leaves only moves home.
NEARLY_WON = board("QS KS", home="KC KD KH JS")
UNCOVERS_ACE = board("AH 5C", "6D", "3C 4C")


def after(history, *commands):
    """Each command is a word or a `PlayerCommand`, with or without its time in milliseconds."""
    for command in commands:
        what, at_ms = command if type(command) is tuple else (command, history.at_ms)
        asked = player_command(what) if isinstance(what, str) else what
        history = apply(history, LogEntry(asked, judge(history, asked), at_ms))
    return history


def with_autoplay(move):
    return PlayerCommand(Action.MOVE, parse_move(move), autoplay=True)


def test_one_undo_takes_back_a_move_with_its_autoplay_and_redo_repeats_it():
    moved = after(begin(UNCOVERS_ACE), with_autoplay("12"))
    assert (format_line(moved.played), moved.moves) == ("12 1h", 2)
    undone = after(moved, "undo")
    assert (undone.position, undone.moves, undone.undos, undone.played) == (UNCOVERS_ACE, 0, 1, ())
    assert after(undone, "redo").played == moved.played


def test_a_new_move_clears_redo():
    with pytest.raises(NotAllowed, match="nothing to redo"):
        after(begin(UNCOVERS_ACE), "12", "undo", "1a", "redo")


def test_restart_counts_every_step_back_and_leaves_the_clock_running():
    history = after(begin(UNCOVERS_ACE), "1a", "2b", "3c", ("restart", 900))
    assert (history.position, history.moves, history.undos) == (UNCOVERS_ACE, 0, 3)
    assert history.clock.read(1000) == 1000


def test_an_undo_cannot_go_back_past_the_deal():
    with pytest.raises(NotAllowed, match="undo 1 at most"):
        after(begin(UNCOVERS_ACE), "1a", PlayerCommand(Action.UNDO, steps=2))


def test_time_runs_to_the_move_that_made_the_game_finishable_less_pauses():
    commands = [("pause", 100), ("resume", 400), ("1a", 1000), ("finish", 9000)]
    history = after(begin(NEARLY_WON), *commands)
    assert (history.status, history.moves, history.clock.read(20_000)) == (Status.WON, 3, 700)


def test_time_spent_in_a_finishable_position_counts_if_the_player_leaves_it():
    history = after(begin(NEARLY_WON), ("1a", 1000), ("undo", 5000), ("1b", 6000), ("1h", 7000))
    assert history.clock.read(8000) == 6000


@pytest.mark.parametrize(
    ("ending", "otherwise"), [("resign", Status.RESIGNED), ("expire", Status.EXPIRED)]
)
def test_a_game_left_finishable_is_won(ending, otherwise):
    assert after(begin(NEARLY_WON), "1a", ending).status is Status.WON
    assert after(begin(NEARLY_WON), ending).status is otherwise


@pytest.mark.parametrize("word", ["2a", "undo", "redo", "restart", "finish", "pause", "hint"])
def test_a_paused_game_takes_only_resume_and_resign(word):
    paused = after(begin(UNCOVERS_ACE), "1b", "pause")
    with pytest.raises(NotAllowed, match="paused"):
        after(paused, word)
    assert after(paused, "resign").status is Status.RESIGNED


@pytest.mark.parametrize("word", ["1a", "undo", "resign", "resume", "hint"])
def test_a_game_that_is_over_takes_nothing(word):
    with pytest.raises(NotAllowed, match="over"):
        after(begin(UNCOVERS_ACE), "2b", "resign", word)


def test_a_hint_makes_a_game_assisted_for_good():
    assert after(begin(UNCOVERS_ACE), "1a", "hint", "restart").assisted


@given(st.integers(1, 10**6), st.lists(st.tuples(st.integers(0, 99), st.booleans()), max_size=40))
def test_undo_then_redo_changes_nothing_but_the_count_of_undos(deal, choices):
    history = begin(numbered_deal(deal))
    for choice, autoplay in choices:
        if not (moves := legal_moves(history.position)):
            break
        history = after(history, PlayerCommand(Action.MOVE, moves[choice % len(moves)], autoplay))
        again = after(history, "undo", "redo")
        assert again._replace(seq=history.seq, undos=history.undos) == history
    assert play_line(history.start, history.line) == history.position
    assert history.moves == len(history.line)
