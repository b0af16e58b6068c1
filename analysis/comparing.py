"""Other wins of a game's deal, and where each parts from the game."""

from contextlib import suppress
from itertools import groupby, zip_longest
from typing import NamedTuple

from accounts.visitors import Visitor
from core.refusals import Refusal
from games.access.sight import visible_game
from games.engine.moves import Line, format_line, parse_line
from games.engine.position import Position
from games.engine.rules import positions_along
from games.models import Game
from games.play.loaded import Play
from leaderboards.scopes import By, leaderboard_of


class Comparison(NamedTuple):
    player: str  # whose win it is, or empty for the solver's
    line: str
    shared: int | None  # the moves before the two part, or None if they never do
    own_rest: int  # the moves that the game made from there
    other_rest: int

    @property
    def cost(self) -> int:
        return self.own_rest - self.other_rest


def comparisons_for(play: Play, visitor: Visitor) -> list[Comparison]:
    """Returns the solver's win, and the ranked one with the fewest moves, where there are such."""
    wins = {"": parse_line(play.game.layout.solution)} | _best_win(play.game, visitor)
    start, own = play.history.start, play.history.line
    return [compare(start, own, line, player) for player, line in wins.items() if line]


def compare(start: Position, own: Line, other: Line, player: str = "") -> Comparison:
    """Compares two lines. They part where they stay apart longest.

    So another free cell, or two moves in the other order, is passed over.
    """
    shapes = ([each.shape() for each in positions_along(start, line)] for line in (own, other))
    is_apart = [first != second for first, second in zip_longest(*shapes)]
    groups = groupby(range(len(is_apart)), is_apart.__getitem__)
    longest = max((list(moves) for apart, moves in groups if apart), key=len, default=None)
    if not longest:
        return Comparison(player, format_line(other), None, 0, 0)
    shared = longest[0] - 1
    return Comparison(player, format_line(other), shared, len(own) - shared, len(other) - shared)


def _best_win(game: Game, visitor: Visitor) -> dict[str, Line]:
    """Returns the line at the top of the leaderboard by moves, by its player, if it may be seen."""
    ranking = leaderboard_of(game, By.MOVES)
    top = ranking.page(1, None, size=1).entries if ranking else []
    if top and top[0].game != game.pk:
        with suppress(Refusal, Game.DoesNotExist):
            return {top[0].username: Play.load(visible_game(visitor, top[0].game)).history.line}
    return {}
