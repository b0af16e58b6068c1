"""The lines that a game went down: the final one, and those that were undone."""

from itertools import accumulate

from games.coach.review.reasons import is_automatic
from games.engine.history import History
from games.engine.moves import Line
from games.engine.position import Position
from games.play.loaded import Play

MAX_UNDONE_LINES = 40


def undone_lines(play: Play) -> list[Line]:
    """Returns the latest of the lines that were taken back, each as far as it was played."""
    turned_back: dict[Position, History] = {}
    went_forward = False
    for before, _, history in play.transitions():
        if history.undos > before.undos and went_forward:
            turned_back[before.position] = before
        if history.moves != before.moves:
            went_forward = history.moves > before.moves
    final = play.history.line
    lines = [undone.line for undone in list(turned_back.values())[-MAX_UNDONE_LINES:]]
    return [line for line in lines if final[: len(line)] != line]


def own_choices(play: Play) -> list[int]:
    """Returns the final line's moves, counted from 0, that no autoplay, finish or hint chose."""
    hinted = {history.position for history in play.hinted.values()}
    indexes, index = [], play.history.moves
    for before, played in play.history.done:
        index -= len(played)
        if before not in hinted and not is_automatic(before, played[0]):
            indexes.append(index)
    return indexes[::-1]


def sent_by_autoplay(history: History) -> set[int]:
    """Returns the final line's moves, counted from 1, that followed a player's move unasked."""
    own = set(accumulate(map(len, history.steps), initial=1))
    return set(range(1, history.moves + 1)) - own


def shared_length(first: Line, second: Line) -> int:
    """Returns how many moves two lines have in common at their start."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))
